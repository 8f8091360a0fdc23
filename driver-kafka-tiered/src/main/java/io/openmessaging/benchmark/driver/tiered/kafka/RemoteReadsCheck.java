package io.openmessaging.benchmark.driver.tiered.kafka;

import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.text.Quantities;
import java.util.Map;
import java.util.Optional;

/** Whether the backlog came from the object store, by offsets and by the brokers' count of remote bytes. */
final class RemoteReadsCheck {
    private static final String NAME = "remote-reads";

    /** Below the whole, since a consumer holds one fetch for each partition from before its pause. */
    private static final double ENOUGH = 0.8;

    private static final double TOO_LITTLE = 0.5;

    private RemoteReadsCheck() {}

    /** The backlog is in messages, over all subscriptions. */
    static Check of(
            Offload.Coldness cold,
            Optional<BrokerTotals.RemoteBytes> remote,
            long backlog,
            Map<String, Double> summary) {
        String written = StallCauses.count(cold.written()) + " messages written before the read";
        if (cold.local().orElse(0) > 0) {
            return Check.fail(
                    NAME,
                    "not a cold read: " + StallCauses.count(cold.local().getAsLong()) + " of the " + written
                            + " were still on local disk when it began"
                            + remote.map(read -> ", and the brokers read " + size(read.bytes()) + " remotely")
                                    .orElse("")
                            + "; turn tiering on for the topics, and set tiering.offload: force");
        }
        double expected = expectedBytes(backlog, summary);
        if (!(expected > 0)) {
            return Check.unknown(NAME, "none of the backlog was read");
        }
        String byOffsets = cold.local().isPresent() ? "all " + written + " were only in the store when it began" : "";
        if (remote.isEmpty() || (!remote.get().complete() && remote.get().bytes() < ENOUGH * expected)) {
            String gap = remote.isEmpty() ? "list the brokers under jmx" : "keep every broker's JMX port answering";
            return byOffsets.isEmpty()
                    ? Check.unknown(NAME, "offsets do not show what this cluster holds locally; " + gap)
                    : Check.pass(NAME, byOffsets + "; by offsets alone: " + gap + " to count the remote bytes too");
        }
        long bytes = remote.get().bytes();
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
    private static double expectedBytes(long backlog, Map<String, Double> summary) {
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
