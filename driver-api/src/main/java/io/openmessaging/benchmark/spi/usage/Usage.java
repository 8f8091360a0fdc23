package io.openmessaging.benchmark.spi.usage;

import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Metric.Better;
import java.util.List;

/**
 * The counters that a price list puts a price on, as they are on the wire or on the disk. A driver reports each in any
 * of three forms, and a run takes the first that is whole: {@link #ofSystem}, the counter itself, {@link #derived}.
 */
public final class Usage {
    public static final Metric CROSS_ZONE_PRODUCE = bytes("crossZone.produce.bytes", "cross-zone produce");
    public static final Metric CROSS_ZONE_REPLICATE = bytes("crossZone.replicate.bytes", "cross-zone replication");
    public static final Metric CROSS_ZONE_CONSUME = bytes("crossZone.consume.bytes", "cross-zone consume");
    public static final List<Metric> CROSS_ZONE = List.of(CROSS_ZONE_PRODUCE, CROSS_ZONE_REPLICATE, CROSS_ZONE_CONSUME);

    /** One copy of what the run's producers wrote, after their compression. */
    public static final Metric WRITTEN = bytes("written.once.bytes", "encoded write");

    /** The part of {@link #WRITTEN} that will go to an object store. */
    public static final Metric TIERED = bytes("written.tiered.bytes", "tiered write");

    /** The part of {@link #WRITTEN} that is kept by its key, so that no retention says how much of it stays. */
    public static final Metric COMPACTED = bytes("written.compacted.bytes", "compacted write");

    /** What was appended to the brokers' logs, over all replicas. */
    public static final Metric DISK = bytes("written.disk.bytes", "replicated write");

    /** What was put in the object store. */
    public static final Metric STORE = bytes("written.store.bytes", "object-store write");

    /** Requests at the price of a PUT, which a POST has too. A DELETE is free. */
    public static final Metric PUTS = Metric.of("storeRequests.put.operations", "requests", Better.LOWER, "store PUT");

    /** Requests at the price of a GET, which a HEAD has too. */
    public static final Metric GETS = Metric.of("storeRequests.get.operations", "requests", Better.LOWER, "store GET");

    /** The segments that the {@link #PUTS} uploaded. */
    public static final Metric SEGMENTS =
            Metric.of("storeRequests.segment.operations", "segments", Better.NEITHER, "segment upload");

    public static final List<Metric> ALL = List.of(
            CROSS_ZONE_PRODUCE,
            CROSS_ZONE_REPLICATE,
            CROSS_ZONE_CONSUME,
            WRITTEN,
            TIERED,
            COMPACTED,
            DISK,
            STORE,
            PUTS,
            GETS,
            SEGMENTS);

    private Usage() {}

    /**
     * As the servers count it, for all their clients. Like any {@link Metric.Trait#BROKER_SUM}, it is taken only while
     * the system's {@link #WRITTEN} shows that nobody but the run writes.
     */
    public static Metric ofSystem(Metric counter) {
        return counter.named("system." + counter.name()).with(Metric.Trait.BROKER_SUM);
    }

    /** Worked out from other counts and the system's layout. */
    public static Metric derived(Metric counter) {
        return Metric.of("derived." + counter.name(), counter.unit(), counter.better(), "derived " + counter.words())
                .with(Metric.Trait.DERIVED);
    }

    /** Count one in each interval in which a form lacks this probe's part, so that the rest does not pass for all. */
    public static Metric gapIn(Metric form) {
        return Metric.of(form.name() + ".gaps", "intervals", Better.LOWER, "gaps in " + form.words());
    }

    private static Metric bytes(String name, String words) {
        return Metric.of(name, "B", Better.LOWER, words);
    }
}
