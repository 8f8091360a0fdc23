package io.openmessaging.benchmark.driver.tiered.harness;

import static io.openmessaging.benchmark.spi.Key.Type.INTEGER;
import static io.openmessaging.benchmark.spi.Key.Type.SIZE;

import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The keys that the operations on segments share, typed.
 *
 * @param partBytes 0 for a single PUT
 */
record SegmentSizes(SegmentShape shape, int rangeBytes, int chunkBytes, long partBytes, int warmUpFetches) {
    static final List<Key> KEYS = List.of(
            Key.of("recordSize", SIZE, "Each record's value.").orElse("50000"),
            Key.of("segmentSize", SIZE, "A segment holds as many whole batches as fit in this.")
                    .orElse("100MiB"),
            Key.of("rangeSize", SIZE, "What one fetch reads.").orElse("10MiB"),
            Key.of("chunkSize", SIZE, "A fetch makes one range GET of this size after another. Default: `rangeSize`."),
            Key.of("partSize", SIZE, "Upload in parts of this size, one after another. Default: a single PUT."),
            Key.of(
                            "warmupFetches",
                            INTEGER,
                            "Untimed fetches on each worker, from a segment of their own. Each comes with 40 one-byte GETs.")
                    .orElse(50));

    /** The JVM compiles the SDK's request path only after a thousand or so calls; until then each costs milliseconds more. */
    static final int SMALL_READS_PER_WARM_UP = 40;

    private static final long GIB = 1L << 30;

    static SegmentSizes of(Settings workload) {
        int range = whole(workload, "rangeSize");
        return new SegmentSizes(
                SegmentShape.of(whole(workload, "recordSize"), whole(workload, "segmentSize")),
                range,
                workload.has("chunkSize") ? Math.min(range, whole(workload, "chunkSize")) : range,
                workload.bytes("partSize").orElse(0L),
                whole(workload, "warmupFetches"));
    }

    private static int whole(Settings workload, String key) {
        return Math.toIntExact(workload.integer(key).orElseThrow());
    }

    static List<Problem> validate(Settings workload) {
        List<Problem> problems = Stream.of(
                        outside(workload, "recordSize", 1, 64L << 20, "1 to 64MiB"),
                        outside(
                                workload,
                                "segmentSize",
                                1,
                                Integer.MAX_VALUE,
                                "a size under 2GiB, which is Kafka's limit"),
                        outside(workload, "rangeSize", 1, GIB, "1 to 1GiB"),
                        outside(workload, "chunkSize", 1024, GIB, "1KiB to 1GiB"),
                        outside(workload, "partSize", 5L << 20, 5 * GIB, "5MiB to 5GiB, which are S3's limits"),
                        outside(workload, "warmupFetches", 0, 1_000_000, "0 to 1000000"))
                .flatMap(Optional::stream)
                .toList();
        if (!problems.isEmpty()) {
            return problems;
        }
        SegmentSizes sizes = of(workload);
        int lastStart = sizes.shape.lastStartOf(sizes.rangeBytes);
        return lastStart >= 1
                ? List.of()
                : List.of(Problem.error(
                        "rangeSize",
                        "a range starts at an index entry, after the first batch, and this one does not fit; lower it, or raise segmentSize to "
                                + sizes.shape.positionOf(sizes.shape.batches() + 1 - lastStart) + " or more"));
    }

    static Optional<Problem> outside(Settings workload, String key, long least, long most, String allowed) {
        return workload.integer(key)
                .filter(value -> value < least || value > most)
                .map(value -> Problem.error(key, value + " is out of range; write " + allowed));
    }

    int chunks() {
        return (rangeBytes - 1) / chunkBytes + 1;
    }

    /** For the log and its index. */
    long requestsPerUpload() {
        return 1 + (partBytes == 0 ? 1 : 2 + (shape.logBytes() - 1) / partBytes + 1);
    }

    /** Every lane takes part, so that each has its connection. */
    int warmUpFetchesPerLane(int lanes) {
        return (warmUpFetches + lanes - 1) / lanes;
    }
}
