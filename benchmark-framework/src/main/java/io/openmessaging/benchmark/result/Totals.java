package io.openmessaging.benchmark.result;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * Counts for the whole run, warm-up included and probes excluded. Sent = acknowledged + failed + aborted +
 * unfinished. Counts on the consuming side are summed over subscriptions.
 *
 * @param aborted withdrawn by the driver on purpose
 * @param unsent due but still not sent when the time was up
 * @param probes messages that proved the path before the load
 * @param received deliveries, duplicates included
 * @param lost acknowledged, and not received by consumers that had read all there was
 * @param unread acknowledged, and not received by the end, when it cannot be told whether they are lost
 * @param removed acknowledged, and removed unread by retention that the workload asked for
 * @param superseded acknowledged, and removed unread by compaction, since a later message had the same key
 * @param damaged with a wrong checksum, or on the run's own topics without their stamp
 * @param foreign other deliveries without a valid stamp of this run; not part of {@code received}
 * @param abortedReceived aborted, and delivered all the same; known only when messages are stamped
 * @param stamped messages were told apart; otherwise only their numbers were compared
 * @param orderChecked the driver named partitions, so {@code outOfOrder} means something
 * @param rewritten the probes showed that the driver changes payloads
 * @param shortened and that it delivers only a part of each
 * @param streams each stream's own, of which the rest is the sum
 */
public record Totals(
        long sent,
        long acknowledged,
        long failed,
        long aborted,
        long unfinished,
        long unsent,
        long probes,
        long received,
        long lost,
        long unread,
        long removed,
        long superseded,
        long duplicated,
        long outOfOrder,
        long damaged,
        long foreign,
        long abortedReceived,
        boolean stamped,
        boolean orderChecked,
        boolean rewritten,
        boolean shortened,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Totals> streams) {
    public static final Totals NONE =
            new Totals(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, false, false, false, false, Map.of());

    /** A result without streams does not have the field. */
    public Totals {
        streams = Objects.requireNonNullElse(streams, Map.of());
    }

    /** What holds only for some streams that are read is not claimed for the run. */
    public static Totals ofStreams(Map<String, Totals> streams) {
        Collection<Totals> all = streams.values();
        List<Totals> read = all.stream().filter(stream -> stream.received > 0).toList();
        Function<ToLongFunction<Totals>, Long> sum =
                count -> all.stream().mapToLong(count).sum();
        return new Totals(
                sum.apply(Totals::sent),
                sum.apply(Totals::acknowledged),
                sum.apply(Totals::failed),
                sum.apply(Totals::aborted),
                sum.apply(Totals::unfinished),
                sum.apply(Totals::unsent),
                sum.apply(Totals::probes),
                sum.apply(Totals::received),
                sum.apply(Totals::lost),
                sum.apply(Totals::unread),
                sum.apply(Totals::removed),
                sum.apply(Totals::superseded),
                sum.apply(Totals::duplicated),
                sum.apply(Totals::outOfOrder),
                sum.apply(Totals::damaged),
                sum.apply(Totals::foreign),
                sum.apply(Totals::abortedReceived),
                (read.isEmpty() ? all : read).stream().allMatch(Totals::stamped),
                !read.isEmpty() && read.stream().allMatch(Totals::orderChecked),
                all.stream().anyMatch(Totals::rewritten),
                all.stream().anyMatch(Totals::shortened),
                streams);
    }

    /** An operation counts as sent when it begins, and as acknowledged when it has completed and been verified. */
    public static Totals ofOperations(long completed, long failed, long unfinished, long notBegun) {
        return new Totals(
                completed + failed + unfinished,
                completed,
                failed,
                0,
                unfinished,
                notBegun,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                false,
                false,
                false,
                false,
                Map.of());
    }
}
