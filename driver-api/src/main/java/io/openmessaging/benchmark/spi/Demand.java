package io.openmessaging.benchmark.spi;

/**
 * What a run will ask of the system, for checks that come before it. Counts are totals over all workers.
 *
 * @param topics those to create; 0 when the run uses existing ones
 * @param messageSize the largest payload, in bytes
 * @param payloadBytes what will be written, before replication; 0 when that cannot be known beforehand
 */
public record Demand(
        int topics, int partitionsPerTopic, int producers, int consumers, int messageSize, long payloadBytes) {
    /** The least that any run asks, for checks made without a workload. */
    public static final Demand MINIMAL = new Demand(1, 1, 1, 1, 100, 0);
}
