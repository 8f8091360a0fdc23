package io.openmessaging.benchmark.metrics;

import static io.openmessaging.benchmark.spi.Metric.Better.HIGHER;
import static io.openmessaging.benchmark.spi.Metric.Better.LOWER;
import static io.openmessaging.benchmark.spi.Metric.Better.NEITHER;
import static io.openmessaging.benchmark.spi.Metric.Trait.FROM_DUE_TIME;
import static io.openmessaging.benchmark.spi.Metric.Trait.HEADLINE;
import static io.openmessaging.benchmark.spi.Metric.Trait.OF_CAPACITY;
import static io.openmessaging.benchmark.spi.Metric.Trait.OF_CONSUMERS;
import static io.openmessaging.benchmark.spi.Metric.Trait.OF_DRAIN;
import static io.openmessaging.benchmark.spi.Metric.Trait.OF_PRICE;
import static io.openmessaging.benchmark.spi.Metric.Trait.OF_SENDS;
import static io.openmessaging.benchmark.spi.Metric.Trait.THROUGHPUT;

import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Metric.Symptom.Scale;
import io.openmessaging.benchmark.spi.fault.FaultReport;
import java.util.ArrayList;
import java.util.List;

/** The engine's own metrics: each is declared here, and known elsewhere by its name. */
public final class Names {
    static final List<Metric> DECLARED = new ArrayList<>();

    /** Histogram: due time to acknowledgement. */
    public static final String PUBLISH = latency("publish", "publish latency", HEADLINE, FROM_DUE_TIME, OF_SENDS);
    /** Histogram: send to acknowledgement. OMB's publish latency. */
    public static final String SERVICE = latency("service", "send-to-ack latency");
    /** Histogram: due time to send. OMB's publish delay. */
    public static final String LATENESS = latency("lateness", "lateness of sends");
    /** Histogram: due time to receipt. */
    public static final String END_TO_END =
            latency("endToEnd", "end-to-end latency", HEADLINE, FROM_DUE_TIME, OF_CONSUMERS, OF_SENDS);
    /** Histogram: the driver's timestamp to receipt, in whole milliseconds of wall clock. OMB's end-to-end latency. */
    public static final String END_TO_END_BY_TIMESTAMP =
            latency("endToEndByTimestamp", "end-to-end latency by timestamp", OF_CONSUMERS, OF_SENDS);
    /** Histogram: due time to the end of the work on a message, in the groups that do any. */
    public static final String PROCESSED =
            latency("processed", "latency to the end of processing", HEADLINE, FROM_DUE_TIME, OF_CONSUMERS, OF_SENDS);

    /** Histogram: how late a sender woke for a message, when nothing held it back. */
    public static final String WAKE_DELAY = latency("generator.wakeDelay", "delay in a sender's waking");

    public static final String SENT = declare("publish.sent", "msg", HIGHER, "messages sent", OF_SENDS);
    public static final String ACKNOWLEDGED =
            declare("publish.messages", "msg", HIGHER, "publish", THROUGHPUT, OF_SENDS);
    public static final String ACKNOWLEDGED_BYTES =
            declare("publish.bytes", "B", HIGHER, "publish", THROUGHPUT, OF_SENDS);
    public static final String HEADER_BYTES = declare("publish.headerBytes", "B", NEITHER, "headers", OF_SENDS);
    public static final String TOMBSTONES = declare("publish.tombstones", "msg", NEITHER, "tombstones", OF_SENDS);
    public static final String FAILED = declare("publish.failed", "msg", LOWER, "failed sends", OF_SENDS);
    /** Sends that the driver withdrew on purpose. */
    public static final String ABORTED = declare("publish.aborted", "msg", NEITHER, "aborted sends", OF_SENDS);

    public static final String UNSENT = declare("publish.unsent", "msg", LOWER, "unsent messages", OF_SENDS);
    /** With uneven arrivals: how many more messages were due than at the mean rate. It may be negative. */
    public static final String ABOVE_MEAN =
            declare("publish.aboveMean", "msg", NEITHER, "messages due beyond the mean rate", OF_SENDS);

    public static final String RECEIVED =
            declare("consume.messages", "msg", HIGHER, "consume", THROUGHPUT, OF_CONSUMERS);
    public static final String RECEIVED_BYTES =
            declare("consume.bytes", "B", HIGHER, "consume", THROUGHPUT, OF_CONSUMERS);
    public static final String DUPLICATED = declare("consume.duplicated", "msg", LOWER, "duplicates");
    public static final String DUPLICATED_BYTES =
            declare("consume.duplicatedBytes", "B", NEITHER, "bytes of duplicates");
    public static final String DAMAGED = declare("consume.damaged", "msg", NEITHER, "damaged messages");
    public static final String FOREIGN = declare("consume.foreign", "msg", NEITHER, "foreign messages");
    public static final String OUT_OF_ORDER = declare("consume.outOfOrder", "msg", NEITHER, "messages out of order");
    public static final String BEFORE_DUE =
            declare("consume.beforeDue", "msg", NEITHER, "messages received before they were due");
    /** Payload received that was waiting when the consumers resumed. */
    public static final String DRAINED_BYTES = declare("drain.bytes", "B", HIGHER, "drain", OF_DRAIN);

    public static final String GENERATOR_CPU_NANOS = declare("generator.cpuNanos", "ns", LOWER, "generator CPU time");

    /** Counter, from a driver's probe: the CPU time of all the brokers. */
    public static final String BROKER_CPU_NANOS = declare(Metric.BROKERS_CPU);

    /** Counter: the time that the sums over all the brokers cover. */
    public static final String BROKER_WATCHED_NANOS = declare(Metric.BROKERS_WATCHED);

    /** Gauge: acknowledged messages that a subscription has yet to receive, summed over subscriptions. */
    public static final String BACKLOG = declare("backlog", "msg", LOWER, "backlog");
    /** Gauge, of a group: how long ago the next message that it has to receive was acknowledged. */
    public static final String BACKLOG_SECONDS = declare("backlog.seconds", "s", LOWER, "lag in time");

    /** Counter, of a group: the time that its consumers spent at work. */
    public static final String PROCESSING_NANOS = declare("processing.nanos", "ns", NEITHER, "time at work");

    /** Gauge, of a group: the share of the time that its busiest consumer was at work, in percent. */
    public static final String BUSIEST_CONSUMER =
            declare("processing.busiestPercent", "%", NEITHER, "time that the busiest consumer worked");

    /** Gauge: the share of the cores open to this JVM that it used, in percent. */
    public static final String GENERATOR_CPU = declare(Metric.of("generator.cpuPercent", "%", LOWER, "generator CPU")
            .showing("generator", Scale.BUSY_PERCENT, "the CPU of the generator", "%s of its cores"));
    /** Gauge: the busiest sender thread's use of its core, in percent. */
    public static final String SENDER_CPU =
            declare(Metric.of("generator.senderCpuPercent", "%", NEITHER, "CPU of the busiest sender")
                    .showing("generator", Scale.BUSY_PERCENT, "a sender thread of the generator", "%s of a core"));
    /** Gauge: the most that a sender thread spent in sends that returned only once acknowledged, in percent. */
    public static final String SENDER_BLOCKED = declare(
            Metric.of("generator.senderBlockedPercent", "%", NEITHER, "time that a sender waited for acknowledgements")
                    .showing(
                            "generator",
                            Scale.BUSY_PERCENT,
                            "a driver that sends one message at a time",
                            "a sender thread was in sendAsync %s of the time"));
    /** Gauge: the share of the time in garbage-collection pauses, in percent. */
    public static final String GENERATOR_GC = declare(Metric.of(
                    "generator.gcPercent", "%", LOWER, "generator time in garbage collection")
            .showing(
                    "generator", Scale.PAUSED_PERCENT, "garbage collection in the generator", "paused %s of the time"));

    /** The activity under which failed sends are counted by cause. */
    public static final String SEND = "send";

    public static final String BEGUN = declare("generator.operations", "ops", HIGHER, "generator");
    public static final String NOT_BEGUN = declare("operations.dropped", "ops", NEITHER, "dropped operations");
    public static final String COMPLETED = declare("completed.operations", "ops", HIGHER, "completed", THROUGHPUT);
    public static final String OPERATIONS_FAILED = declare("operations.failed", "ops", LOWER, "failed operations");
    /** With a histogram's name after it, a last event: scheduled operations, and no background work, feed it. */
    public static final String TIMED_BY_OPERATION = "operations.timed@";
    /** What operations delivered, for a throughput by the clock. */
    public static final String SUSTAINED_BYTES = declare("sustained.bytes", "B", HIGHER, "sustained", THROUGHPUT);
    /** The activity under which failed operations are counted by cause. */
    public static final String OPERATION = "operation";

    // Figures that are worked out from the metrics above.
    public static final String MAX_RATE =
            declare("maxRate", "msg/s", HIGHER, "highest sustained rate", THROUGHPUT, OF_CAPACITY);
    public static final String MAX_SCALE =
            declare("maxScale", "x", HIGHER, "highest sustained scale", THROUGHPUT, OF_CAPACITY);
    public static final String SEARCH_RESOLUTION =
            declare("maxRate.resolution", "ratio", NEITHER, "resolution of the search");
    public static final String TOTAL_THROUGHPUT =
            declare("total.MiBps", "MiB/s", HIGHER, "total throughput", THROUGHPUT);
    public static final String TOTAL_PEAK = declare("total.peakMiBps", "MiB/s", HIGHER, "peak total throughput");
    public static final String TOTAL_VARIATION =
            declare("total.variationPercent", "%", LOWER, "variation of total throughput");
    public static final String PUBLISH_SECONDS = declare("publish.seconds", "s", LOWER, "time to publish", OF_SENDS);
    public static final String CONSUME_SECONDS = declare("consume.seconds", "s", LOWER, "time to consume");
    public static final String COMPLETED_SECONDS = declare("completed.seconds", "s", LOWER, "time to complete");
    public static final String DRAIN_SECONDS = declare("drain.seconds", "s", LOWER, "time to drain", OF_DRAIN);
    public static final String DRAIN_PUBLISH_P99 =
            declare("drain.publishP99Ms", "ms", LOWER, "p99 publish latency in the drain", OF_DRAIN);
    public static final String BUILD_PUBLISH_P99 =
            declare("drain.publishP99BeforeMs", "ms", LOWER, "p99 publish latency before the drain", OF_DRAIN);
    public static final String DRAIN_PUBLISH_RATIO =
            declare("drain.publishP99Ratio", "x", LOWER, "rise of p99 publish latency in the drain", OF_DRAIN);
    public static final String GENERATOR_COST =
            declare("generator.cpuNsPerMessage", "ns", LOWER, "generator CPU per message");
    public static final String BROKER_COST = declare("broker.cpuNsPerMessage", "ns", LOWER, "broker CPU per message");
    public static final String BROKER_CORES = declare("broker.cpuCores", "cores", LOWER, "broker CPU");
    public static final String RECOVERY = declare("recovery.seconds", "s", LOWER, "time to recover");
    public static final String UNAVAILABLE =
            declare("unavailable.partitionSeconds", "partition-s", LOWER, "time without writes");
    public static final String PAUSED = declare("paused.partitionSeconds", "partition-s", LOWER, "time without reads");
    public static final String FAULT_SPELLS = declare("faults.spells", "spells", LOWER, "spells of trouble");
    public static final String FAULT_WORST = declare("faults.worstMs", "ms", LOWER, "worst latency in a fault");
    public static final String CALM_WORST =
            declare("faults.calmWorstMs", "ms", LOWER, "worst latency before the faults");
    public static final String FAULT_FAILED = declare("faults.failed", "msg", LOWER, "sends that faults failed");
    public static final String FAULT_LOST = declare("faults.lost", "msg", LOWER, "messages that faults lost");
    public static final String FAULT_DUPLICATED = declare("faults.duplicated", "msg", LOWER, "duplicates from faults");
    public static final String MOVED_BYTES = declare(FaultReport.MOVED_BYTES, "B", LOWER, "bytes moved");
    public static final String FAULTS_END = declare("faults.endSeconds", "s", NEITHER, "end of the last fault");
    public static final String MESSAGES_PER_CENT = declare(
            "millionMessagesPerCent", "M msg/cent", HIGHER, "messages per cent", THROUGHPUT, OF_CAPACITY, OF_PRICE);
    public static final String COST_PER_TIB =
            declare("costPerTiB", "money/TiB", LOWER, "cost per TiB", THROUGHPUT, OF_CAPACITY, OF_PRICE);
    public static final String COST_PER_HOUR = declare("costPerHour", "money/h", LOWER, "price");

    /** The sum of the parts that are priced and measured. Each part has it too, as its source. */
    public static final String COST_PER_MONTH =
            declare("costPerMonth", "money/month", LOWER, "cost per month", OF_PRICE);

    public static final String COST_GAPS = declare("cost.partsLeftOut", "parts", LOWER, "parts left out of the cost");

    public static final String CROSS_ZONE_PER_BYTE = declare(
            "crossZone.perByteWritten",
            "B/B",
            LOWER,
            "bytes between zones for each byte written",
            Metric.Trait.EXPLAINS);

    public static final String PUBLISH_RATE = Statistic.RATE.of(ACKNOWLEDGED);
    public static final String CONSUME_RATE = Statistic.RATE.of(RECEIVED);

    public static final String PUBLISH_MIBPS = Statistic.THROUGHPUT.of(ACKNOWLEDGED_BYTES);
    public static final String CONSUME_MIBPS = Statistic.THROUGHPUT.of(RECEIVED_BYTES);

    private Names() {}

    private static String declare(
            String name, String unit, Metric.Better better, String words, Metric.Trait... traits) {
        return declare(Metric.of(name, unit, better, words).with(traits));
    }

    private static String latency(String name, String words, Metric.Trait... traits) {
        return declare(Metric.latency(name, words).with(traits));
    }

    private static String declare(Metric metric) {
        DECLARED.add(metric);
        return metric.name();
    }

    /** The end-to-end latency that a run has: without stamps, only the driver's timestamp tells a message's age. */
    public static String endToEnd(boolean stamped) {
        return stamped ? END_TO_END : END_TO_END_BY_TIMESTAMP;
    }

    /** Whether a latency, or a figure of one, starts at the send or the call, so that what never began has none. */
    public static boolean isServiceTime(String name) {
        return name.equals(SERVICE) || name.startsWith(SERVICE + ".");
    }

    /** In a timeline: the errors of one activity, at the points that had any. */
    public static String errors(String activity) {
        return "errors@" + activity;
    }
}
