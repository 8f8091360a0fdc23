package io.openmessaging.benchmark.driver.tiered.harness;

import io.openmessaging.benchmark.driver.tiered.store.ObjectStore;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.operation.Operation;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Sustained fetches from segments uploaded beforehand, while other segments are uploaded and deleted. */
public final class RangeRead implements StoreOperationType {
    private static final String SEGMENTS = "segments";
    private static final String UPLOAD_INTERVAL = "uploadInterval";
    private static final long MOST_RANGES = 1_000_000;

    @Override
    public String name() {
        return "range-read";
    }

    @Override
    public List<Key> keys() {
        return Stream.concat(
                        SegmentSizes.KEYS.stream(),
                        Stream.of(
                                Key.of(
                                                SEGMENTS,
                                                Key.Type.INTEGER,
                                                "Segments that each worker uploads beforehand, and then reads.")
                                        .orElse(10),
                                Key.of(
                                                UPLOAD_INTERVAL,
                                                Key.Type.DURATION,
                                                "How often each worker uploads a segment in the background, and deletes the one before. 0 for never.")
                                        .orElse("5s")))
                .toList();
    }

    @Override
    public List<String> latencies() {
        return List.of("upload", "fetch", "firstByte", "firstFetch", "repeatFetch", "delete");
    }

    @Override
    public List<Problem> validate(Settings workload) {
        List<Problem> problems = new ArrayList<>(SegmentSizes.validate(workload));
        SegmentSizes.outside(workload, SEGMENTS, 1, MOST_RANGES, "1 to " + MOST_RANGES)
                .ifPresent(problems::add);
        if (uploadInterval(workload).filter(Duration::isNegative).isPresent()) {
            problems.add(Problem.error(UPLOAD_INTERVAL, "it is negative; write 0 for no background uploads"));
        }
        if (problems.isEmpty() && ranges(workload) > MOST_RANGES) {
            problems.add(Problem.error(
                    SEGMENTS,
                    "a worker can tell at most " + MOST_RANGES
                            + " ranges apart; use fewer segments, or a larger rangeSize"));
        }
        return problems;
    }

    @Override
    public String estimate(Settings workload, int workers) {
        SegmentSizes sizes = SegmentSizes.of(workload);
        StoreTraffic background = new StoreTraffic(sizes, workers, 0, 2.0 * workers);
        double rounds = uploadInterval(workload)
                .map(period -> Math.ceil(StoreTraffic.seconds(workload) * 1e3 / period.toMillis()))
                .orElse(0.0);
        return StoreTraffic.ofWarmUp(workload, workers)
                        .plus(new StoreTraffic(sizes, workers, 0, 0), (double) segments(workload))
                        .plus(background, rounds)
                        .describeWith(new StoreTraffic(sizes, 0, 1, 0), workload)
                + uploadInterval(workload)
                        .filter(any -> workload.has("iterations"))
                        .map(period -> " Each worker also uploads a segment every " + Quantities.format(period) + ".")
                        .orElse("")
                + " After " + ranges(workload) + " fetches on a worker, its ranges repeat.";
    }

    @Override
    public long storedBytes(Settings workload) {
        return (segments(workload) + 3) * SegmentSizes.of(workload).shape().logBytes();
    }

    @Override
    public List<Check> checkHost(Settings workload) {
        return List.of(SegmentOperation.checkHost(workload, 1));
    }

    @Override
    public Operation open(ObjectStore store, Operation.Share share, MetricSink sink) {
        sink.declare(Metric.latency("firstFetch", "latency of first fetches").with(Metric.Trait.HEADLINE));
        sink.declare(
                Metric.latency("repeatFetch", "latency of repeated fetches").with(Metric.Trait.HEADLINE));
        return new RangeReads(
                store,
                share,
                sink,
                segments(share.workload()),
                uploadInterval(share.workload()).orElse(Duration.ZERO));
    }

    private static long ranges(Settings workload) {
        SegmentSizes sizes = SegmentSizes.of(workload);
        return segments(workload)
                * sizes.shape().disjointStartsOf(sizes.rangeBytes()).count();
    }

    private static long segments(Settings workload) {
        return workload.integer(SEGMENTS).orElseThrow();
    }

    private static Optional<Duration> uploadInterval(Settings workload) {
        return workload.duration(UPLOAD_INTERVAL).filter(period -> !period.isZero());
    }
}
