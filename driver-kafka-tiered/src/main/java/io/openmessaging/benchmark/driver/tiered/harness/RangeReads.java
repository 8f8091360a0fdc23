package io.openmessaging.benchmark.driver.tiered.harness;

import io.openmessaging.benchmark.driver.tiered.store.ObjectStore;
import io.openmessaging.benchmark.spi.MetricSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One worker's part of {@link RangeRead}. It reads every range once, in random order, before it repeats any. */
final class RangeReads extends SegmentOperation {
    private final long segmentCount;
    private final Duration uploadInterval;
    private final List<Range> ranges = new ArrayList<>();
    private final AtomicLong fetches = new AtomicLong();
    /** Built once, so that building takes no CPU from the fetches. */
    private volatile @Nullable Segment archived;

    /** Empty outside the warm-up, which must leave the first reads to the measured time. */
    private volatile List<Range> spare = List.of();

    private long uploads;

    /** An interval of zero means no uploads in the background. */
    RangeReads(ObjectStore store, Share share, MetricSink sink, long segmentCount, Duration uploadInterval) {
        super(store, share, sink);
        this.segmentCount = segmentCount;
        this.uploadInterval = uploadInterval;
    }

    @Override
    public void prepare() throws IOException {
        for (long i = 0; i < segmentCount; i++) {
            ranges.addAll(stock());
        }
        Collections.shuffle(ranges);
        super.prepare();
        archived = uploadInterval.isZero() ? null : build();
    }

    @Override
    public void warmingUp(boolean on) throws IOException {
        spare = on ? spareRanges() : List.of();
        fetches.set(0);
    }

    @Override
    public void perform(Turn turn) {
        long number = fetches.getAndIncrement();
        List<Range> from = spare.isEmpty() ? ranges : spare;
        Range range = from.get((int) (number % from.size()));
        turn.timed(number < from.size() ? "firstFetch" : "repeatFetch", fetch(range, turn));
        turn.delivered(range.length());
    }

    @Override
    public Optional<Duration> backgroundPeriod() {
        return uploadInterval.isZero() ? Optional.empty() : Optional.of(uploadInterval);
    }

    @Override
    public void performInBackground(Turn turn) {
        upload(Objects.requireNonNull(archived), "background-" + uploads, turn);
        if (uploads > 0) {
            delete("background-" + (uploads - 1)).ifPresent(nanos -> turn.timed("delete", nanos));
        }
        uploads++;
    }

    @Override
    public void close() {
        try (Segment file = archived) {
            super.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
