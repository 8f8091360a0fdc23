package io.openmessaging.benchmark.driver.kafka.capture;

import java.util.Arrays;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.apache.kafka.common.Uuid;

/** One topic: where its partitions are, and how far each got while it was watched. */
final class WatchedTopic {
    static final long UNKNOWN = -1;

    final String name;
    final Uuid id;
    final int replicas;

    /** By partition. */
    final int[] leaders;

    final long[] first;
    final long[] last;

    WatchedTopic(String name, Uuid id, int partitions, int replicas) {
        this.name = name;
        this.id = id;
        this.replicas = replicas;
        leaders = new int[partitions];
        first = new long[partitions];
        Arrays.fill(first, UNKNOWN);
        last = first.clone();
    }

    int partitions() {
        return leaders.length;
    }

    /**
     * Takes the partitions' end offsets. The first reading settles which partitions are followed; a later one that
     * lacks any of them is passed over, since catching up would look like a burst.
     *
     * @return the offsets written since the first reading
     */
    OptionalLong advance(long[] ends) {
        if (unfollowed() == partitions()) {
            System.arraycopy(ends, 0, first, 0, ends.length);
        }
        if (unfollowed() == partitions()
                || IntStream.range(0, partitions()).anyMatch(i -> first[i] != UNKNOWN && ends[i] == UNKNOWN)) {
            return OptionalLong.empty();
        }
        Arrays.setAll(last, i -> first[i] == UNKNOWN ? UNKNOWN : Math.max(last[i], ends[i]));
        return OptionalLong.of(written());
    }

    long unfollowed() {
        return Arrays.stream(first).filter(offset -> offset == UNKNOWN).count();
    }

    long written(int partition) {
        return last[partition] - first[partition];
    }

    long written() {
        return IntStream.range(0, partitions()).mapToLong(this::written).sum();
    }

    double busiestShare() {
        return (double) IntStream.range(0, partitions())
                        .mapToLong(this::written)
                        .max()
                        .orElse(0)
                / (double) written();
    }

    /** The brokers that lead its partitions. */
    int brokers() {
        return (int) Arrays.stream(leaders).distinct().count();
    }
}
