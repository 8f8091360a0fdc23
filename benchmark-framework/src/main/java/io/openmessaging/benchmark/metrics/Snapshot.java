package io.openmessaging.benchmark.metrics;

import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * One interval as one worker measured it. Nobody changes it once it is cut.
 *
 * @param index from 0, without gaps
 * @param elapsedNanos the interval's true length on the worker's own clock
 * @param finished the worker has nothing more to send under its present orders
 * @param lag the messages that the system says this worker's consumers have yet to read; 0 when it does not say
 * @param streams each stream's own part, by its name. A worker leaves them out of the metrics and the receipts.
 * @param partitions empty in a run without faults
 */
public record Snapshot(
        long index,
        long elapsedNanos,
        Metrics metrics,
        List<Receipt> receipts,
        boolean finished,
        long lag,
        Map<String, Snapshot> streams,
        List<PartitionActivity> partitions) {
    public Snapshot(
            long index,
            long elapsedNanos,
            Metrics metrics,
            List<Receipt> receipts,
            boolean finished,
            long lag,
            Map<String, Snapshot> streams) {
        this(index, elapsedNanos, metrics, receipts, finished, lag, streams, List.of());
    }

    public Snapshot(
            long index, long elapsedNanos, Metrics metrics, List<Receipt> receipts, boolean finished, long lag) {
        this(index, elapsedNanos, metrics, receipts, finished, lag, Map.of());
    }

    public Snapshot with(List<PartitionActivity> activity) {
        return new Snapshot(index, elapsedNanos, metrics, receipts, finished, lag, streams, activity);
    }

    /** An empty one where the worker cut nothing for the stream, since the time has passed for it all the same. */
    public Snapshot ofStream(String name) {
        Snapshot own = streams.get(name);
        return own != null ? own : new Snapshot(index, elapsedNanos, new Metrics(), List.of(), finished, 0);
    }

    /** With these parts added into its metrics. */
    public Snapshot plus(Collection<Snapshot> parts) {
        if (parts.isEmpty()) {
            return this;
        }
        Metrics sum = new Metrics();
        sum.merge(metrics);
        parts.forEach(part -> sum.merge(part.metrics, name -> name.equals(Declarations.withoutSource(name))));
        return new Snapshot(index, elapsedNanos, sum, receipts, finished, lag);
    }
}
