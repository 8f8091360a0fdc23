package io.openmessaging.benchmark.driver.tiered.harness;

import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** What a run of operations on segments asks of the store. Small requests, such as deletes, move next to no bytes. */
record StoreTraffic(SegmentSizes sizes, double uploads, double fetches, double smallRequests) {
    static final String WARMUP = "warmupDuration";

    /** An untimed segment and its fetches on each worker. */
    static StoreTraffic ofWarmUp(Settings workload, int workers) {
        SegmentSizes sizes = SegmentSizes.of(workload);
        int lanes = lanes(workload);
        double fetches = (double) workers * lanes * sizes.warmUpFetchesPerLane(lanes);
        return new StoreTraffic(
                sizes, fetches == 0 ? 0 : workers, fetches, fetches * SegmentSizes.SMALL_READS_PER_WARM_UP);
    }

    static int lanes(Settings workload) {
        return Math.toIntExact(workload.integer("concurrency").orElse(1L));
    }

    /** The seconds of load, as far as the file says. */
    static double seconds(Settings workload) {
        return Stream.of(WARMUP, "testDuration")
                .filter(key -> !isAutomatic(workload, key))
                .mapToDouble(key -> workload.duration(key).orElse(Duration.ZERO).toMillis() / 1e3)
                .sum();
    }

    private static boolean isAutomatic(Settings workload, String key) {
        return workload.text(key).filter("auto"::equals).isPresent();
    }

    StoreTraffic plus(StoreTraffic other, double times) {
        return new StoreTraffic(
                sizes,
                uploads + other.uploads * times,
                fetches + other.fetches * times,
                smallRequests + other.smallRequests * times);
    }

    /** A sentence on this traffic together with the workload's operations, each of which makes the given traffic. */
    String describeWith(StoreTraffic each, Settings workload) {
        double seconds = seconds(workload);
        Optional<Double> rate = workload.number("rate");
        double operations = workload.integer("iterations").orElse(0L) + Math.ceil(rate.orElse(0.0) * seconds);
        String known = "This run will make about " + plus(each, operations).describe();
        String timed = rate.isPresent() || seconds == 0
                ? ""
                : "; and for " + Quantities.format(Duration.ofMillis(Math.round(seconds * 1e3)))
                        + ", as often as the store allows, " + each.describe();
        return known
                + timed
                + (isAutomatic(workload, WARMUP)
                        ? ". Its warm-up adds " + each.describe() + " at a time, until it is steady."
                        : ".");
    }

    private String describe() {
        long requests = Math.round(uploads * sizes.requestsPerUpload() + fetches * sizes.chunks() + smallRequests);
        return String.format(
                Locale.ROOT,
                "%,d request%s (%s up, %s down)",
                requests,
                requests == 1 ? "" : "s",
                Quantities.formatSize(uploads * sizes.shape().logBytes()),
                Quantities.formatSize(fetches * sizes.rangeBytes()));
    }
}
