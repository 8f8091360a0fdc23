package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.metrics.PartitionActivity;
import io.openmessaging.benchmark.metrics.PartitionActivity.Stretch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Notes when each partition of a topic was written to, or read by one subscription. It holds at most ten stretches a
 * second for each, whatever the rate. Only runs with faults have one. Any thread may call it.
 */
public final class PartitionLog {
    private final String topic;
    private final int subscription;
    /** Two for each partition: its successes, then its failures. */
    private volatile @Nullable Stretches[] all = new Stretches[0];

    public PartitionLog(String topic, int subscription) {
        this.topic = topic;
        this.subscription = subscription;
    }

    /** Passes over a negative partition, which a driver gives when it does not know. */
    public void finished(int partition, boolean served, long dueNanos, long nowNanos) {
        if (partition >= 0) {
            int index = 2 * partition + (served ? 0 : 1);
            @Nullable Stretches[] known = all;
            Stretches own = index < known.length ? known[index] : null;
            (own != null ? own : add(index, partition, served)).add(dueNanos, nowNanos);
        }
    }

    private synchronized Stretches add(int index, int partition, boolean served) {
        @Nullable Stretches[] grown = index < all.length ? all : Arrays.copyOf(all, 2 * index + 2);
        Stretches own = Objects.requireNonNullElseGet(grown[index], () -> new Stretches(partition, served));
        grown[index] = own;
        all = grown;
        return own;
    }

    /** Ends an interval. Empty when nothing finished in it. */
    public synchronized Optional<PartitionActivity> cut() {
        List<Stretch> stretches = new ArrayList<>();
        for (Stretches own : all) {
            if (own != null) {
                own.moveTo(stretches);
            }
        }
        return stretches.isEmpty()
                ? Optional.empty()
                : Optional.of(new PartitionActivity(topic, subscription, stretches));
    }

    private static final class Stretches {
        private final int partition;
        private final boolean served;
        private final List<Stretch> ended = new ArrayList<>();
        private boolean open;
        private long due;
        private long first;
        private long last;

        Stretches(int partition, boolean served) {
            this.partition = partition;
            this.served = served;
        }

        synchronized void add(long dueNanos, long nowNanos) {
            if (open && nowNanos - last < PartitionActivity.RESOLUTION_NANOS) {
                due = Math.min(due, dueNanos);
                last = Math.max(last, nowNanos);
            } else {
                end();
                open = true;
                due = dueNanos;
                first = nowNanos;
                last = nowNanos;
            }
        }

        synchronized void moveTo(List<Stretch> target) {
            end();
            target.addAll(ended);
            ended.clear();
        }

        private void end() {
            if (open) {
                ended.add(new Stretch(partition, served, due, first, last));
                open = false;
            }
        }
    }
}
