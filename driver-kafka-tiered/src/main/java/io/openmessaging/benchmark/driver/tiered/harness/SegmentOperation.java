package io.openmessaging.benchmark.driver.tiered.harness;

import io.openmessaging.benchmark.driver.tiered.store.ObjectStore;
import io.openmessaging.benchmark.driver.tiered.store.RangeReply;
import io.openmessaging.benchmark.driver.tiered.store.StoreFailures;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.operation.Operation;
import io.openmessaging.benchmark.text.Quantities;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;

/** What the operations on segments share: timed uploads and fetches, with building and verifying outside the spans. */
abstract class SegmentOperation implements Operation {
    private static final Metric BUILD = Metric.latency("generator.build", "time to build a segment");
    private static final Metric VERIFY = Metric.latency("generator.verify", "time to verify a range");
    private static final String LOG = ".log";
    private static final String INDEX = ".index";
    /** A store that fails some requests should still get to the measurement, which counts them. */
    private static final int SET_UP_ATTEMPTS = 5;

    private final ObjectStore store;
    final SegmentSizes sizes;
    private final MetricSink sink;
    private final int worker;
    private final String folder;
    private final byte[][] buffers;
    private final AtomicLong nextOffset = new AtomicLong();
    private volatile List<Range> warmUpRanges = List.of();

    private record Fetch(long nanos, long firstByteNanos) {}

    SegmentOperation(ObjectStore store, Share share, MetricSink sink) {
        this.store = store;
        this.sizes = SegmentSizes.of(share.workload());
        this.sink = sink;
        sink.declare(Metric.latency("fetch", "fetch latency").with(Metric.Trait.HEADLINE, Metric.Trait.JUDGED));
        sink.declare(Metric.latency("firstByte", "first-byte latency").with(Metric.Trait.HEADLINE));
        this.worker = share.worker();
        this.folder = "worker-" + worker + "/";
        this.buffers = new byte[share.lanes()][sizes.rangeBytes()];
    }

    /** Whether this host has the heap for the lanes' ranges, and the disk for the segments that are built at once. */
    static Check checkHost(Settings workload, int segmentsAtOnce) {
        SegmentSizes sizes = SegmentSizes.of(workload);
        // While it builds, a lane also holds a record and a batch.
        double heap = (double) StoreTraffic.lanes(workload) * sizes.rangeBytes()
                + 2.0 * segmentsAtOnce * sizes.shape().batchBytes();
        double disk = (double) segmentsAtOnce * sizes.shape().logBytes();
        File temp = new File(System.getProperty("java.io.tmpdir"));
        if (heap > 0.7 * Runtime.getRuntime().maxMemory()) {
            return Check.fail(
                    "room",
                    "the ranges under way need " + Quantities.formatSize(heap)
                            + ", too much of this heap; lower concurrency or rangeSize, or raise the heap with HEAP_OPTS");
        }
        if (disk > temp.getUsableSpace()) {
            return Check.fail(
                    "room",
                    "the segments being built need " + Quantities.formatSize(disk) + " in " + temp
                            + "; lower concurrency, or name another folder with JVM_OPTS=-Djava.io.tmpdir=DIR");
        }
        return Check.pass("room", "the heap and " + temp + " can hold the operations under way");
    }

    @Override
    public Map<String, String> facts() {
        SegmentShape shape = sizes.shape();
        Map<String, String> facts = new TreeMap<>(store.facts(worker));
        facts.put(
                "segment",
                shape.logBytes() + " bytes in " + shape.batches() + " batches of " + shape.recordsPerBatch()
                        + " records");
        return facts;
    }

    Segment build() throws IOException {
        long began = System.nanoTime();
        SegmentShape shape = sizes.shape();
        Segment segment = Segment.build(shape, nextOffset.getAndAdd((long) shape.batches() * shape.recordsPerBatch()));
        sink.time(BUILD, System.nanoTime() - began);
        return segment;
    }

    Range range(Segment segment, int batch) throws IOException {
        return segment.range(folder + segment.name() + LOG, batch, sizes.rangeBytes());
    }

    final void upload(Segment segment, String name, Turn turn) {
        long began = System.nanoTime();
        upload(segment, name);
        turn.transferred("upload", System.nanoTime() - began, sizes.shape().logBytes() + segment.index().length);
    }

    private void upload(Segment segment, String name) {
        long logBytes = sizes.shape().logBytes();
        try {
            if (sizes.partBytes() == 0) {
                store.put(folder + name + LOG, segment::open, logBytes);
            } else {
                store.putInParts(folder + name + LOG, segment::open, logBytes, sizes.partBytes());
            }
            store.put(folder + name + INDEX, segment.index());
        } catch (RuntimeException e) {
            throw failure("upload", e);
        }
    }

    /** Returns the nanoseconds that the fetch took. */
    final long fetch(Range range, Turn turn) {
        Fetch fetch = fetch(range, turn.lane());
        turn.transferred("fetch", fetch.nanos(), range.length());
        turn.timed("firstByte", fetch.firstByteNanos());
        return fetch.nanos();
    }

    /** Throws unless every reply and every byte is right. */
    private Fetch fetch(Range range, int lane) {
        byte[] buffer = buffers[lane];
        List<RangeReply> replies = new ArrayList<>(sizes.chunks());
        try {
            long began = System.nanoTime();
            for (int at = 0; at < range.length(); at += sizes.chunkBytes()) {
                long first = range.first() + at;
                replies.add(store.get(
                        range.object(), "bytes=" + first + "-" + (first + chunkAt(at) - 1), buffer, at, chunkAt(at)));
            }
            long ended = System.nanoTime();

            for (int chunk = 0; chunk < replies.size(); chunk++) {
                int at = chunk * sizes.chunkBytes();
                replies.get(chunk)
                        .require(range.first() + at, chunkAt(at), sizes.shape().logBytes());
            }
            range.verify(buffer);
            sink.time(VERIFY, System.nanoTime() - ended);
            return new Fetch(ended - began, replies.get(0).firstByteNanos() - began);
        } catch (RuntimeException e) {
            throw failure("fetch", e);
        }
    }

    private int chunkAt(int position) {
        return Math.min(sizes.chunkBytes(), sizes.rangeBytes() - position);
    }

    /** Returns the nanoseconds taken. A failure is counted, and the run's clean-up tries again. */
    OptionalLong delete(String name) {
        long began = System.nanoTime();
        try {
            store.delete(folder + name + LOG);
            store.delete(folder + name + INDEX);
            return OptionalLong.of(System.nanoTime() - began);
        } catch (RuntimeException e) {
            sink.error("delete", StoreFailures.cause(e), 1);
            return OptionalLong.empty();
        }
    }

    /** Builds and uploads a segment during set-up, and returns ranges that cover it without overlap. */
    List<Range> stock() throws IOException {
        try (Segment segment = build()) {
            uploadPatiently(segment);
            List<Range> ranges = new ArrayList<>();
            for (int batch : sizes.shape().disjointStartsOf(sizes.rangeBytes()).toArray()) {
                ranges.add(range(segment, batch));
            }
            return ranges;
        }
    }

    private void uploadPatiently(Segment segment) {
        for (int attempt = 1; ; attempt++) {
            try {
                upload(segment, segment.name());
                return;
            } catch (BenchmarkException e) {
                if (attempt == SET_UP_ATTEMPTS || Thread.currentThread().isInterrupted()) {
                    throw new BenchmarkException(
                            "cannot write under " + store.location() + ": " + e.getMessage()
                                    + "; workloads/store-check.yaml tells keys that may not write from a refused upload encoding",
                            e);
                }
                sink.error("set-up", BenchmarkException.describe(e), 1);
            }
        }
    }

    @Override
    public void prepare() throws IOException {
        warmUpRanges = sizes.warmUpFetches() == 0 ? List.of() : stock();
    }

    /** Those of a segment that is never measured. */
    List<Range> spareRanges() throws IOException {
        return warmUpRanges.isEmpty() ? stock() : warmUpRanges;
    }

    /** Ends at a few failures in a row, since each may take a whole timeout. */
    @Override
    public void warmUp(int lane) {
        int failuresInARow = 0;
        for (int i = 0; i < sizes.warmUpFetchesPerLane(buffers.length) && failuresInARow < SET_UP_ATTEMPTS; i++) {
            try {
                Range range = warmUpRanges.get((lane + i) % warmUpRanges.size());
                fetch(range, lane);
                readOneByteRepeatedly(range, lane);
                failuresInARow = 0;
            } catch (RuntimeException e) {
                sink.error("warm-up", StoreFailures.cause(e), 1);
                failuresInARow++;
            }
        }
    }

    private void readOneByteRepeatedly(Range range, int lane) {
        for (int i = 0; i < SegmentSizes.SMALL_READS_PER_WARM_UP; i++) {
            store.get(range.object(), "bytes=" + range.first() + "-" + range.first(), buffers[lane], 0, 1)
                    .require(range.first(), 1, sizes.shape().logBytes());
        }
    }

    private static BenchmarkException failure(String doing, RuntimeException cause) {
        return new BenchmarkException(doing + ": " + StoreFailures.cause(cause), cause);
    }

    @Override
    public void close() {
        store.close();
    }
}
