package io.openmessaging.benchmark.run;

import io.openmessaging.benchmark.planted.Defect;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.planted.Truth;
import io.openmessaging.benchmark.result.RunResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** A run of a load and a system that a seed decides, beside the truth about it. */
record DrawnRun(Shape shape, int rate, int subscriptions, RunResult result, Truth truth) {
    static final int PAYLOAD_BYTES = 100;
    static final double LIMIT_MS = 200;
    private static final int SECONDS = 4;

    enum Shape {
        FIXED_RATE,
        /** The system holds the sender up, so that messages go late or not at all. */
        BACK_PRESSURE,
        AFTER_WARM_UP,
        FLAT_OUT,
        DRAIN
    }

    /** The same seed gives the same load and system, and the same size of each defect. */
    static DrawnRun of(long seed, Shape shape, Set<Defect> defects, Path folder) throws InterruptedException {
        SplittableRandom random = new SplittableRandom(seed);
        int rate = random.nextInt(260, 320);
        int subscriptions = random.nextInt(1, 3);
        List<String> keys = new ArrayList<>(List.of(
                "producerRate: " + rate,
                "messageSize: " + PAYLOAD_BYTES,
                "testDuration: " + SECONDS + "s",
                "warmupDuration: 0s",
                "settleTimeout: " + random.nextInt(2, 7) + "s",
                "subscriptionsPerTopic: " + subscriptions,
                "consumerPerSubscription: " + random.nextInt(1, 3),
                "partitionsPerTopic: " + random.nextInt(2, 5)));
        try (Lab lab = new Lab(folder)) {
            Truth truth = new Truth();
            lab.probes = false;
            lab.workers = random.nextInt(1, 3);
            lab.system.observer = truth;
            lab.system.namesPartitions = random.nextBoolean();
            long usualNanos = (long) Defect.logUniform(random, 2e5, shape == Shape.FLAT_OUT ? 2e7 : 7e8);
            lab.system.latencyNanos =
                    number -> new SplittableRandom(seed ^ number).nextLong(usualNanos / 4, usualNanos);
            keys.addAll(shape(shape, lab, rate, random));
            for (Defect defect : Defect.values()) {
                SplittableRandom own = random.split();
                if (defects.contains(defect)) {
                    defect.plant(lab.system, own, rate, shape == Shape.AFTER_WARM_UP ? SECONDS + 2 : SECONDS);
                }
            }
            return new DrawnRun(shape, rate, subscriptions, lab.run(keys.toArray(String[]::new)), truth);
        }
    }

    private static List<String> shape(Shape shape, Lab lab, int rate, SplittableRandom random) {
        String limit = "latencyLimit: endToEnd.p99Ms < " + LIMIT_MS;
        return switch (shape) {
            case FIXED_RATE -> List.of(limit, "producersPerTopic: " + random.nextInt(1, 4));
            case AFTER_WARM_UP -> List.of(limit, "warmupDuration: 2s");
            case BACK_PRESSURE -> {
                lab.system.blocksSender = random.nextBoolean();
                yield lab.system.blocksSender
                        ? List.of(limit)
                        : List.of(limit, "maxInFlight: " + random.nextInt(1, 200));
            }
            case FLAT_OUT -> {
                lab.system.capacity = second -> rate;
                yield List.of("producerRate: max", "maxInFlight: " + random.nextInt(1, 20));
            }
            case DRAIN -> {
                lab.system.readRate = 2 * rate;
                yield List.of("producersPerTopic: 0", "prefill: " + 2 * rate * PAYLOAD_BYTES, "testDuration: 0s");
            }
        };
    }

    List<Map<Long, Long>> deliveries() {
        return truth.deliveries(subscriptions);
    }

    /**
     * In ascending order, for all that fell due in the measured time or was still under way when it began. What never
     * finished, or was never sent, took for ever.
     */
    double[] trueLatenciesMs(List<Map<Long, Long>> finishes) {
        long start = startNanos();
        LongStream owed = shape == Shape.BACK_PRESSURE ? LongStream.rangeClosed(1, owed()) : truth.numbers();
        return owed.boxed()
                .flatMapToDouble(number -> finishes.stream()
                        .mapToLong(times -> times.getOrDefault(number, Truth.NEVER))
                        .filter(at -> at == Truth.NEVER ? dueNanos(number) >= start : at >= start)
                        .mapToDouble(
                                at -> at == Truth.NEVER ? Double.POSITIVE_INFINITY : (at - dueNanos(number)) / 1e6))
                .sorted()
                .toArray();
    }

    /** Messages a second that finished in the measured time. */
    double trueRate(List<Map<Long, Long>> finishes) {
        long start = startNanos();
        return (double) finishes.stream()
                        .flatMap(times -> times.values().stream())
                        .filter(at -> at >= start && at < start + SECONDS * 1_000_000_000L)
                        .count()
                / SECONDS;
    }

    /** By the schedule of a fixed rate. */
    long owed() {
        return (long) rate * SECONDS;
    }

    long startNanos() {
        return (long) (Lab.phase(result, "measure").startSeconds() * 1e9);
    }

    /** Where nothing holds a sender up, the stepped clock has it send on time. */
    private long dueNanos(long number) {
        return shape == Shape.BACK_PRESSURE ? Math.round((number - 1) * 1e9 / rate) : truth.sentNanos(number);
    }
}
