package io.openmessaging.benchmark.driver.kafka;

import java.util.Set;
import org.apache.kafka.common.TopicPartition;

/** A consumer's place in its group, once it knows where to read each of its partitions from. */
record Membership(String memberId, Set<TopicPartition> partitions) {}
