package io.openmessaging.benchmark.metrics;

/** The names of the engine's own metrics. docs/results.md says what each means. */
public final class Names {
    /** Histogram: due time to acknowledgement. */
    public static final String PUBLISH = "publish";
    /** Histogram: send to acknowledgement. OMB's publish latency. */
    public static final String SERVICE = "service";
    /** Histogram: due time to send. OMB's publish delay. */
    public static final String LATENESS = "lateness";
    /** Histogram: due time to receipt. */
    public static final String END_TO_END = "endToEnd";
    /** Histogram: the driver's timestamp to receipt, in whole milliseconds of wall clock. OMB's end-to-end latency. */
    public static final String END_TO_END_BY_TIMESTAMP = "endToEndByTimestamp";
    /** Histogram: how late a sender woke for a message, when nothing held it back. */
    public static final String WAKE_DELAY = "generator.wakeDelay";

    public static final String SENT = "publish.sent";
    public static final String ACKNOWLEDGED = "publish.messages";
    public static final String ACKNOWLEDGED_BYTES = "publish.bytes";
    public static final String FAILED = "publish.failed";
    /** Sends that the driver withdrew on purpose. */
    public static final String ABORTED = "publish.aborted";

    public static final String UNSENT = "publish.unsent";
    public static final String RECEIVED = "consume.messages";
    public static final String RECEIVED_BYTES = "consume.bytes";
    public static final String DUPLICATED = "consume.duplicated";
    public static final String DUPLICATED_BYTES = "consume.duplicatedBytes";
    public static final String DAMAGED = "consume.damaged";
    public static final String FOREIGN = "consume.foreign";
    public static final String OUT_OF_ORDER = "consume.outOfOrder";
    public static final String BEFORE_DUE = "consume.beforeDue";
    /** Payload received that was waiting when the consumers resumed. */
    public static final String DRAINED_BYTES = "drain.bytes";

    public static final String GENERATOR_CPU_NANOS = "generator.cpuNanos";

    /** Counter, from a driver's probe: the CPU time of all the brokers. */
    public static final String BROKER_CPU_NANOS = "broker.cpuNanos";

    /** Counter: the time that the sums over all the brokers cover. */
    public static final String BROKER_WATCHED_NANOS = "broker.watchedNanos";

    /** Gauge: acknowledged messages that a subscription has yet to receive, summed over subscriptions. */
    public static final String BACKLOG = "backlog";
    /** Gauge: the share of the cores open to this JVM that it used, in percent. */
    public static final String GENERATOR_CPU = "generator.cpuPercent";
    /** Gauge: the busiest sender thread's use of its core, in percent. */
    public static final String SENDER_CPU = "generator.senderCpuPercent";
    /** Gauge: the share of the time in garbage-collection pauses, in percent. */
    public static final String GENERATOR_GC = "generator.gcPercent";

    /** The activity under which failed sends are counted by cause. */
    public static final String SEND = "send";

    public static final String BEGUN = "generator.operations";
    public static final String NOT_BEGUN = "operations.dropped";
    public static final String COMPLETED = "completed.operations";
    public static final String OPERATIONS_FAILED = "operations.failed";
    /** With a histogram's name after it, a last event: scheduled operations, and no background work, feed it. */
    public static final String TIMED_BY_OPERATION = "operations.timed@";
    /** What operations delivered, for a throughput by the clock. */
    public static final String SUSTAINED_BYTES = "sustained.bytes";
    /** The activity under which failed operations are counted by cause. */
    public static final String OPERATION = "operation";

    private Names() {}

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
