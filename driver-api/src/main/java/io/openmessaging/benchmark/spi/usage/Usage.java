package io.openmessaging.benchmark.spi.usage;

import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Metric.Better;
import java.util.List;

/**
 * The counters that a price list puts a price on. A driver reports those that it can count in full, as they are on the
 * wire or on the disk, and gives an {@link Unmeasured} for each that applies and that it cannot count. One that it
 * works out and does not count has {@link Metric.Trait#DERIVED}.
 */
public final class Usage {
    public static final Metric CROSS_ZONE_PRODUCE = bytes("crossZone.produce.bytes", "cross-zone produce");
    public static final Metric CROSS_ZONE_REPLICATE = bytes("crossZone.replicate.bytes", "cross-zone replication");
    public static final Metric CROSS_ZONE_CONSUME = bytes("crossZone.consume.bytes", "cross-zone consume");
    public static final List<Metric> CROSS_ZONE = List.of(CROSS_ZONE_PRODUCE, CROSS_ZONE_REPLICATE, CROSS_ZONE_CONSUME);

    /** One copy of what was written, after compression. */
    public static final Metric WRITTEN = bytes("written.once.bytes", "compressed write");

    /** What was appended to the brokers' logs, over all replicas. */
    public static final Metric DISK = bytes("written.disk.bytes", "replicated write");

    /** What was put in the object store. */
    public static final Metric STORE = bytes("written.store.bytes", "object-store write");

    /** Requests at the price of a PUT, which a POST and a LIST have too. A DELETE is free. */
    public static final Metric PUTS = Metric.of("storeRequests.put.operations", "requests", Better.LOWER, "store PUT");

    /** Requests at the price of a GET, which a HEAD has too. */
    public static final Metric GETS = Metric.of("storeRequests.get.operations", "requests", Better.LOWER, "store GET");

    public static final List<Metric> ALL =
            List.of(CROSS_ZONE_PRODUCE, CROSS_ZONE_REPLICATE, CROSS_ZONE_CONSUME, WRITTEN, DISK, STORE, PUTS, GETS);

    private Usage() {}

    private static Metric bytes(String name, String words) {
        return Metric.of(name, "B", Better.LOWER, words);
    }
}
