package io.openmessaging.benchmark.driver.kafka.watch;

import java.util.Set;

/**
 * A partition as one broker describes it.
 *
 * @param leader negative for none
 * @param epoch rises with each change of leader; negative where the cluster does not tell it
 */
record PartitionState(int leader, int epoch, Set<Integer> replicas, Set<Integer> inSync) {}
