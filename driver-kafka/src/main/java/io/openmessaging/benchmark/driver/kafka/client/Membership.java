package io.openmessaging.benchmark.driver.kafka.client;

import java.util.Set;
import org.apache.kafka.common.TopicPartition;

/** A consumer's place in its group, once it knows where to read each of its partitions from. */
public record Membership(String memberId, Set<TopicPartition> partitions) {}
