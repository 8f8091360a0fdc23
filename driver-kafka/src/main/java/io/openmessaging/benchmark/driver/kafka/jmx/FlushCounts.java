package io.openmessaging.benchmark.driver.kafka.jmx;

/**
 * What one broker flushed over some time, and what it took in for the run's topics as their leader.
 *
 * @param flushes of any log: leaders, followers, other topics and the metadata log share one meter
 * @param metadataRecords added to a controller's metadata log, which flushes at most once for each; 0 on other nodes
 * @param appends one for each partition in each produce request
 * @param writingSeconds for how long producers wrote to it
 * @param inMemory whether it is known to keep logs on tmpfs, which shows only for a broker on this host
 * @param restarted whether these count only from a restart during the run
 */
record FlushCounts(
        int broker,
        double flushes,
        double flushMillis,
        double metadataRecords,
        double appends,
        double messages,
        double bytes,
        double writingSeconds,
        boolean inMemory,
        boolean restarted) {}
