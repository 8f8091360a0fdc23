package io.openmessaging.benchmark.driver.tiered.kafka;

import io.openmessaging.benchmark.driver.kafka.jmx.BrokerTotals;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.text.Numbers;
import io.openmessaging.benchmark.text.Quantities;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Whether the backlog came from the object store, by offsets and by the brokers' count of remote bytes.
 *
 * @param messages those up to the end offsets noted when the wait for the offload began
 * @param local those of them still on their leaders' disks when the read began; null when offsets do not show it
 * @param remote the bytes that the brokers have read remotely since then; null without JMX
 * @param backlog in messages, over all subscriptions
 */
record RemoteReadsCheck(long messages, @Nullable Long local, BrokerTotals.@Nullable Increase remote, long backlog) {
    static final String NAME = "remote-reads";

    /** Below the whole, since a consumer holds one fetch for each partition from before its pause. */
    private static final double ENOUGH = 0.8;

    private static final double TOO_LITTLE = 0.5;

    Check judge(Map<String, Double> summary) {
        String written = Numbers.count(messages) + " messages written before the read";
        if (local != null && local > 0) {
            return Check.fail(
                    NAME,
                    "not a cold read: " + Numbers.count(local) + " of the " + written
                            + " were still on local disk when it began"
                            + (remote == null ? "" : ", and the brokers read " + size(remote.amount()) + " remotely")
                            + "; turn tiering on for the topics, and set tiering.offload: force");
        }
        double expected = expectedBytes(summary);
        if (!(expected > 0)) {
            return Check.unknown(NAME, "none of the backlog was read");
        }
        String byOffsets = local != null ? "all " + written + " were only in the store when it began" : "";
        if (remote == null || (!remote.complete() && remote.amount() < ENOUGH * expected)) {
            String gap = remote == null ? "list the brokers under jmx" : "keep every broker's JMX port answering";
            return byOffsets.isEmpty()
                    ? Check.unknown(NAME, "offsets do not show what this cluster holds locally; " + gap)
                    : Check.pass(NAME, byOffsets + "; by offsets alone: " + gap + " to count the remote bytes too");
        }
        long bytes = remote.amount();
        String found = (byOffsets.isEmpty() ? "" : byOffsets + "; ") + "the brokers read " + size(bytes)
                + " remotely, for a backlog of " + Quantities.formatSize(expected);
        if (bytes >= ENOUGH * expected) {
            return Check.pass(NAME, found);
        }
        return new Check(
                NAME,
                bytes < TOO_LITTLE * expected ? Check.Verdict.FAIL : Check.Verdict.WARN,
                found + ", so the rest came from elsewhere, such as a follower's disk (client.rack), an active"
                        + " segment or what the consumers had fetched before their pause; use a larger backlog");
    }

    /** As the log holds it: compression makes that less than the payload. */
    private double expectedBytes(Map<String, Double> summary) {
        double consumed = summary.getOrDefault("consume.messages", 0.0);
        double payload = summary.getOrDefault("consume.bytes", 0.0);
        double sent = summary.getOrDefault("broker.out.bytes", payload);
        // The timed read is of the offloaded messages alone.
        double cold = summary.getOrDefault("drain.bytes", payload * Math.min(1, backlog / consumed));
        return sent > 0 ? cold * Math.min(1, sent / payload) : cold;
    }

    private static String size(long bytes) {
        return Quantities.formatSize((double) bytes);
    }
}
