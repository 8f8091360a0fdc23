package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;

/** Places a key where Kafka's producer would. */
public final class KeyPartitions {
    private KeyPartitions() {}

    public static int of(byte[] key, int partitions) {
        return BuiltInPartitioner.partitionForKey(key, partitions);
    }
}
