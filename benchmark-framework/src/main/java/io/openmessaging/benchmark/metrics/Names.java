package io.openmessaging.benchmark.metrics;

import static io.openmessaging.benchmark.spi.Metric.Better.HIGHER;
import static io.openmessaging.benchmark.spi.Metric.Better.LOWER;
import static io.openmessaging.benchmark.spi.Metric.Better.NEITHER;
import static io.openmessaging.benchmark.spi.Metric.Trait.FROM_DUE_TIME;
import static io.openmessaging.benchmark.spi.Metric.Trait.HEADLINE;
import static io.openmessaging.benchmark.spi.Metric.Trait.OF_CAPACITY;
import static io.openmessaging.benchmark.spi.Metric.Trait.OF_CONSUMERS;
import static io.openmessaging.benchmark.spi.Metric.Trait.OF_DRAIN;
import static io.openmessaging.benchmark.spi.Metric.Trait.OF_SENDS;
import static io.openmessaging.benchmark.spi.Metric.Trait.THROUGHPUT;

import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Metric.Symptom.Scale;
import java.util.ArrayList;
import java.util.List;

/** The engine's own metrics: each is declared here, and known elsewhere by its name. */
public final class Names {
    static final List<Metric> DECLARED = new ArrayList<>();

    /** Histogram: due time to acknowledgement. */
    public static final String PUBLISH =
            declare(Metric.latency("publish", "publish latency").with(HEADLINE, FROM_DUE_TIME, OF_SENDS));
    /** Histogram: send to acknowledgement. OMB's publish latency. */
    public static final String SERVICE = declare(Metric.latency("service", "send-to-ack latency"));
    /** Histogram: due time to send. OMB's publish delay. */
    public static final String LATENESS = declare(Metric.latency("lateness", "lateness of sends"));
    /** Histogram: due time to receipt. */
    public static final String END_TO_END = declare(
            Metric.latency("endToEnd", "end-to-end latency").with(HEADLINE, FROM_DUE_TIME, OF_CONSUMERS, OF_SENDS));
    /** Histogram: the driver's timestamp to receipt, in whole milliseconds of wall clock. OMB's end-to-end latency. */
    public static final String END_TO_END_BY_TIMESTAMP =
            declare(Metric.latency("endToEndByTimestamp", "end-to-end latency by timestamp")
                    .with(OF_CONSUMERS, OF_SENDS));
    /** Histogram: how late a sender woke for a message, when nothing held it back. */
    public static final String WAKE_DELAY =
            declare(Metric.latency("generator.wakeDelay", "delay in a sender's waking"));

    public static final String SENT =
            declare(Metric.of("publish.sent", "msg", HIGHER, "messages sent").with(OF_SENDS));
    public static final String ACKNOWLEDGED =
            declare(Metric.of("publish.messages", "msg", HIGHER, "publish").with(THROUGHPUT, OF_SENDS));
    public static final String ACKNOWLEDGED_BYTES =
            declare(Metric.of("publish.bytes", "B", HIGHER, "publish").with(THROUGHPUT, OF_SENDS));
    public static final String FAILED =
            declare(Metric.of("publish.failed", "msg", LOWER, "failed sends").with(OF_SENDS));
    /** Sends that the driver withdrew on purpose. */
    public static final String ABORTED = declare(
            Metric.of("publish.aborted", "msg", NEITHER, "aborted sends").with(OF_SENDS));

    public static final String UNSENT =
            declare(Metric.of("publish.unsent", "msg", LOWER, "unsent messages").with(OF_SENDS));
    public static final String RECEIVED =
            declare(Metric.of("consume.messages", "msg", HIGHER, "consume").with(THROUGHPUT, OF_CONSUMERS));
    public static final String RECEIVED_BYTES =
            declare(Metric.of("consume.bytes", "B", HIGHER, "consume").with(THROUGHPUT, OF_CONSUMERS));
    public static final String DUPLICATED = declare(Metric.of("consume.duplicated", "msg", LOWER, "duplicates"));
    public static final String DUPLICATED_BYTES =
            declare(Metric.of("consume.duplicatedBytes", "B", NEITHER, "bytes of duplicates"));
    public static final String DAMAGED = declare(Metric.of("consume.damaged", "msg", NEITHER, "damaged messages"));
    public static final String FOREIGN = declare(Metric.of("consume.foreign", "msg", NEITHER, "foreign messages"));
    public static final String OUT_OF_ORDER =
            declare(Metric.of("consume.outOfOrder", "msg", NEITHER, "messages out of order"));
    public static final String BEFORE_DUE =
            declare(Metric.of("consume.beforeDue", "msg", NEITHER, "messages received before they were due"));
    /** Payload received that was waiting when the consumers resumed. */
    public static final String DRAINED_BYTES =
            declare(Metric.of("drain.bytes", "B", HIGHER, "drain").with(OF_DRAIN));

    public static final String GENERATOR_CPU_NANOS =
            declare(Metric.of("generator.cpuNanos", "ns", LOWER, "generator CPU time"));

    /** Counter, from a driver's probe: the CPU time of all the brokers. */
    public static final String BROKER_CPU_NANOS = declare(Metric.BROKERS_CPU);

    /** Counter: the time that the sums over all the brokers cover. */
    public static final String BROKER_WATCHED_NANOS = declare(Metric.BROKERS_WATCHED);

    /** Gauge: acknowledged messages that a subscription has yet to receive, summed over subscriptions. */
    public static final String BACKLOG = declare(Metric.of("backlog", "msg", LOWER, "backlog"));
    /** Gauge: the share of the cores open to this JVM that it used, in percent. */
    public static final String GENERATOR_CPU = declare(Metric.of("generator.cpuPercent", "%", LOWER, "generator CPU")
            .showing("generator", Scale.BUSY_PERCENT, "the CPU of the generator", "%s of its cores"));
    /** Gauge: the busiest sender thread's use of its core, in percent. */
    public static final String SENDER_CPU =
            declare(Metric.of("generator.senderCpuPercent", "%", NEITHER, "CPU of the busiest sender")
                    .showing("generator", Scale.BUSY_PERCENT, "a sender thread of the generator", "%s of a core"));
    /** Gauge: the share of the time in garbage-collection pauses, in percent. */
    public static final String GENERATOR_GC = declare(Metric.of(
                    "generator.gcPercent", "%", LOWER, "generator time in garbage collection")
            .showing(
                    "generator", Scale.PAUSED_PERCENT, "garbage collection in the generator", "paused %s of the time"));

    /** The activity under which failed sends are counted by cause. */
    public static final String SEND = "send";

    public static final String BEGUN = declare(Metric.of("generator.operations", "ops", HIGHER, "generator"));
    public static final String NOT_BEGUN =
            declare(Metric.of("operations.dropped", "ops", NEITHER, "dropped operations"));
    public static final String COMPLETED = declare(
            Metric.of("completed.operations", "ops", HIGHER, "completed").with(THROUGHPUT));
    public static final String OPERATIONS_FAILED =
            declare(Metric.of("operations.failed", "ops", LOWER, "failed operations"));
    /** With a histogram's name after it, a last event: scheduled operations, and no background work, feed it. */
    public static final String TIMED_BY_OPERATION = "operations.timed@";
    /** What operations delivered, for a throughput by the clock. */
    public static final String SUSTAINED_BYTES =
            declare(Metric.of("sustained.bytes", "B", HIGHER, "sustained").with(THROUGHPUT));
    /** The activity under which failed operations are counted by cause. */
    public static final String OPERATION = "operation";

    // Figures that are worked out from the metrics above.
    public static final String MAX_RATE = declare(
            Metric.of("maxRate", "msg/s", HIGHER, "highest sustained rate").with(THROUGHPUT, OF_CAPACITY));
    public static final String SEARCH_RESOLUTION =
            declare(Metric.of("maxRate.resolution", "ratio", NEITHER, "resolution of the search"));
    public static final String TOTAL_THROUGHPUT = declare(
            Metric.of("total.MiBps", "MiB/s", HIGHER, "total throughput").with(THROUGHPUT));
    public static final String TOTAL_PEAK =
            declare(Metric.of("total.peakMiBps", "MiB/s", HIGHER, "peak total throughput"));
    public static final String TOTAL_VARIATION =
            declare(Metric.of("total.variationPercent", "%", LOWER, "variation of total throughput"));
    public static final String PUBLISH_SECONDS =
            declare(Metric.of("publish.seconds", "s", LOWER, "time to publish").with(OF_SENDS));
    public static final String CONSUME_SECONDS = declare(Metric.of("consume.seconds", "s", LOWER, "time to consume"));
    public static final String COMPLETED_SECONDS =
            declare(Metric.of("completed.seconds", "s", LOWER, "time to complete"));
    public static final String DRAIN_SECONDS =
            declare(Metric.of("drain.seconds", "s", LOWER, "time to drain").with(OF_DRAIN));
    public static final String DRAIN_PUBLISH_P99 =
            declare(Metric.of("drain.publishP99Ms", "ms", LOWER, "p99 publish latency in the drain")
                    .with(OF_DRAIN));
    public static final String BUILD_PUBLISH_P99 =
            declare(Metric.of("drain.publishP99BeforeMs", "ms", LOWER, "p99 publish latency before the drain")
                    .with(OF_DRAIN));
    public static final String DRAIN_PUBLISH_RATIO =
            declare(Metric.of("drain.publishP99Ratio", "x", LOWER, "rise of p99 publish latency in the drain")
                    .with(OF_DRAIN));
    public static final String GENERATOR_COST =
            declare(Metric.of("generator.cpuNsPerMessage", "ns", LOWER, "generator CPU per message"));
    public static final String BROKER_COST =
            declare(Metric.of("broker.cpuNsPerMessage", "ns", LOWER, "broker CPU per message"));
    public static final String BROKER_CORES = declare(Metric.of("broker.cpuCores", "cores", LOWER, "broker CPU"));
    public static final String RECOVERY = declare(Metric.of("recovery.seconds", "s", LOWER, "time to recover"));
    public static final String FAULTS_END =
            declare(Metric.of("faults.endSeconds", "s", NEITHER, "end of the last fault"));
    public static final String MESSAGES_PER_CENT =
            declare(Metric.of("millionMessagesPerCent", "M msg/cent", HIGHER, "messages per cent")
                    .with(THROUGHPUT, OF_CAPACITY));
    public static final String COST_PER_TIB =
            declare(Metric.of("costPerTiB", "money/TiB", LOWER, "cost per TiB").with(THROUGHPUT, OF_CAPACITY));
    public static final String COST_PER_HOUR = declare(Metric.of("costPerHour", "money/h", LOWER, "price"));

    public static final String PUBLISH_RATE = Statistic.RATE.of(ACKNOWLEDGED);
    public static final String CONSUME_RATE = Statistic.RATE.of(RECEIVED);

    private Names() {}

    private static String declare(Metric metric) {
        DECLARED.add(metric);
        return metric.name();
    }

    /** The end-to-end latency that a run has: without stamps, only the driver's timestamp tells a message's age. */
    public static String endToEnd(boolean stamped) {
        return stamped ? END_TO_END : END_TO_END_BY_TIMESTAMP;
    }

    /** The source of a subscription's own figures, by its index within the topic. */
    public static String group(int subscription) {
        return "@group-" + (subscription + 1);
    }

    /** In a timeline: the errors of one activity, at the points that had any. */
    public static String errors(String activity) {
        return "errors@" + activity;
    }
}
