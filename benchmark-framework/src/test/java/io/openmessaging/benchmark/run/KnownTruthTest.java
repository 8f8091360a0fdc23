package io.openmessaging.benchmark.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Comparison.Verdict;
import io.openmessaging.benchmark.analysis.Comparisons;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.Sides;
import io.openmessaging.benchmark.check.objective.RunJudge;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.planted.Defect;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.run.DrawnRun.Shape;
import io.openmessaging.benchmark.spi.Check;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Draws a system and the same one with a further defect, runs both through the real engine, and holds their figures
 * and their comparison to what really happened. {@code -Dtruth.rounds=N} draws more.
 */
class KnownTruthTest {
    private static final int ROUNDS = Integer.getInteger("truth.rounds", 1);
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Map<String, Double> PERCENTILES =
            Map.of("p50Ms", 50.0, "p95Ms", 95.0, "p99Ms", 99.0, "p999Ms", 99.9, "maxMs", 100.0);
    /** A histogram keeps three digits of whole microseconds. */
    private static final double PRECISION = 0.002;

    @TempDir
    Path folder;

    /** A round has each defect in each shape. */
    static Stream<Arguments> draws() {
        List<Arguments> draws = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            for (Shape shape : Shape.values()) {
                defectsOf(shape).forEach(defect -> draws.add(Arguments.of(draws.size(), shape, defect)));
            }
        }
        return draws.stream();
    }

    /** Flat out, a quota that refuses at once would never let the stepped clock move. */
    private static Set<Defect> defectsOf(Shape shape) {
        return switch (shape) {
            case FLAT_OUT -> EnumSet.complementOf(EnumSet.of(Defect.QUOTA));
            case DRAIN -> EnumSet.of(Defect.SLOW_READS, Defect.LOSS, Defect.DUPLICATES);
            default -> EnumSet.allOf(Defect.class);
        };
    }

    @ParameterizedTest
    @MethodSource("draws")
    void noFigureIsBetterThanTheTruthAndNoWorseSystemWins(long seed, Shape shape, Defect added) throws Exception {
        SplittableRandom random = new SplittableRandom(~seed);
        Set<Defect> defects = EnumSet.copyOf(defectsOf(shape));
        defects.removeIf(defect -> random.nextInt(8) > 0 || defect == added);
        DrawnRun base = DrawnRun.of(seed, shape, defects, folder.resolve("base"));
        defects.add(added);
        DrawnRun worse = DrawnRun.of(seed, shape, defects, folder.resolve("worse"));

        assertHoldsToTheTruth(base);
        assertHoldsToTheTruth(worse);
        assertDoesNotWin(worse, base);
    }

    static IntStream searches() {
        return IntStream.range(0, 3 * ROUNDS);
    }

    @ParameterizedTest
    @MethodSource("searches")
    void aSearchEndsJustUnderTheCapacityWhateverTheLatencyAndWheneverItStalls(int seed) throws Exception {
        SplittableRandom random = new SplittableRandom(seed);
        double capacity = random.nextDouble(40, 80);
        long usualNanos = (long) Defect.logUniform(random, 1e6, 7e8);
        try (Lab lab = new Lab(folder)) {
            lab.probes = false;
            lab.system.latencyNanos = number -> usualNanos;
            switch (seed % 3) {
                case 0 -> lab.system.capacity = second -> capacity;
                case 1 -> lab.system.readRate = capacity;
                default -> lab.system.refusesAbove = capacity;
            }
            Defect.STALL.plant(lab.system, random, capacity, 60);
            RunResult result =
                    lab.run("producerRate: 0", "searchStartRate: 30", "warmupDuration: 0s", "testDuration: 2s");

            assertThat(result.figure("maxRate").orElseThrow())
                    .as("%s", result.search())
                    .isBetween(0.88 * capacity, capacity);
        }
    }

    /** So that the property cannot hold by there being no verdicts. */
    @Test
    void aSlowerSystemIsCalledWorse() throws Exception {
        DrawnRun base = DrawnRun.of(1, Shape.FIXED_RATE, Set.of(), folder.resolve("base"));
        DrawnRun worse = DrawnRun.of(1, Shape.FIXED_RATE, Set.of(Defect.LATENCY), folder.resolve("worse"));

        Comparison comparison = Comparisons.between(side("base", base), side("worse", worse), Optional.empty());
        assertThat(comparison.verdict()).as(comparison.reason()).isEqualTo(Verdict.WORSE);
    }

    private static void assertHoldsToTheTruth(DrawnRun run) {
        assertThat(run.result().status()).as(run.result().failure()).isEqualTo(Status.COMPLETED);
        assertCounts(run);
        if (run.shape() == Shape.DRAIN) {
            assertDrain(run);
            return;
        }
        assertLatency(run, "publish", run.truth().acknowledgements());
        assertLatency(run, "endToEnd", run.deliveries());
        assertRate(run, "publish", run.truth().acknowledgements());
        assertRate(run, "consume", run.deliveries());
        if (run.shape() != Shape.FLAT_OUT) {
            if (RunJudge.of(run.result()).get(0).verdict() == Judgement.Verdict.MET) {
                assertThat(percentile(run.trueLatenciesMs(run.deliveries()), 99))
                        .isLessThan(DrawnRun.LIMIT_MS * (1 + PRECISION));
            }
        }
    }

    private static void assertCounts(DrawnRun run) {
        Totals totals = run.result().totals();
        long sent = run.truth().numbers().count();
        Set<Long> acknowledged = run.truth().acknowledgements().get(0).keySet();
        long undelivered = run.deliveries().stream()
                .mapToLong(times -> acknowledged.stream()
                        .filter(number -> !times.containsKey(number))
                        .count())
                .sum();

        assertThat(totals.sent()).as("sent").isEqualTo(sent);
        assertThat(totals.acknowledged()).as("acknowledged").isEqualTo(acknowledged.size());
        assertThat(totals.lost() + totals.unread()).as("lost and unread").isEqualTo(undelivered);
        assertThat(totals.duplicated()).as("duplicated").isEqualTo(run.truth().duplicates());
        if (run.shape() == Shape.FIXED_RATE || run.shape() == Shape.BACK_PRESSURE) {
            assertThat(totals.unsent()).as("unsent").isEqualTo(run.owed() - sent);
        }
        assertPassesOnly(run, "errors", acknowledged.size() == sent);
        assertPassesOnly(run, "delivery", undelivered + run.truth().duplicates() == 0);
    }

    /** A value is never below the truth, and a lower bound never above it. With nothing amiss, a value is the truth. */
    private static void assertLatency(DrawnRun run, String latency, List<Map<Long, Long>> finishes) {
        double[] all = run.trueLatenciesMs(finishes);
        boolean exact = run.truth().duplicates() == 0 && Double.isFinite(all[all.length - 1]);
        Stream.concat(PERCENTILES.keySet().stream(), Stream.of("avgMs")).forEach(statistic -> {
            String name = latency + "." + statistic;
            double truth = PERCENTILES.containsKey(statistic)
                    ? percentile(all, PERCENTILES.get(statistic))
                    : Arrays.stream(all).average().orElseThrow();
            Optional<Double> value = run.result().figure(name);
            Optional<Double> bound = run.result().figure(Figures.atLeast(name));
            assertThat(value.isPresent())
                    .as("%s has a value or else a bound", name)
                    .isNotEqualTo(bound.isPresent());
            value.ifPresent(
                    ms -> assertThat(ms * (1 + PRECISION) + 0.002).as(name).isGreaterThanOrEqualTo(truth));
            if (exact && value.isPresent()) {
                assertThat(value.get()).as(name).isCloseTo(truth, within(truth * PRECISION + 0.002));
            } else if (run.truth().duplicates() == 0) {
                bound.ifPresent(ms ->
                        assertThat(ms * (1 - PRECISION)).as("%s at least", name).isLessThanOrEqualTo(truth));
            }
        });
    }

    private static void assertRate(DrawnRun run, String side, List<Map<Long, Long>> finishes) {
        double truth = run.trueRate(finishes);
        assertThat(run.result().figure(side + ".rate").orElse(0.0))
                .as("%s.rate", side)
                .isCloseTo(truth, within(1e-6));
        assertThat(run.result().figure(side + ".MiBps").orElse(0.0))
                .as("%s.MiBps", side)
                .isCloseTo(truth * DrawnRun.PAYLOAD_BYTES / Figures.MIB, within(1e-6));
    }

    private static void assertDrain(DrawnRun run) {
        long[] arrivals = run.deliveries().stream()
                .flatMap(times -> times.values().stream())
                .mapToLong(at -> at - run.truth().resumedNanos())
                .sorted()
                .toArray();
        double truth = arrivals.length * DrawnRun.PAYLOAD_BYTES / Figures.MIB / (arrivals[arrivals.length - 1] / 1e9);
        assertThat(run.result().figure("drain.MiBps").orElseThrow())
                .as("drain.MiBps")
                .isLessThan(truth * (1 + PRECISION));
    }

    private static void assertPassesOnly(DrawnRun run, String name, boolean deserved) {
        Check check = Lab.check(run.result(), name);
        assertThat(deserved || check.verdict() != Check.Verdict.PASS)
                .as("%s: %s", name, check.detail())
                .isTrue();
    }

    private static void assertDoesNotWin(DrawnRun worse, DrawnRun base) {
        List<String> metrics = switch (base.shape()) {
            case DRAIN -> List.of("consume.rate");
            case FLAT_OUT -> List.of("consume.rate", "total.MiBps");
            default -> List.of("endToEnd.p50Ms", "endToEnd.p99Ms", "publish.p99Ms", "publish.rate", "consume.rate");
        };
        // After a warm-up, a few messages more or less are under way when the measured time begins.
        double chance = base.shape() == Shape.AFTER_WARM_UP ? 2 : 100 * PRECISION;
        Side better = side("base", base);
        Side other = side("worse", worse);
        Stream.concat(Stream.of(Optional.<String>empty()), metrics.stream().map(Optional::of))
                .forEach(metric -> {
                    Stream.of(
                                    Optional.of(Comparisons.between(better, other, metric))
                                            .filter(found -> found.verdict() == Verdict.BETTER),
                                    Optional.of(Comparisons.between(other, better, metric))
                                            .filter(found -> found.verdict() == Verdict.WORSE))
                            .flatMap(Optional::stream)
                            .forEach(wrong -> assertThat(wrong.ratio())
                                    .as("%s is %s in %s", wrong.candidate(), wrong.verdict(), wrong.metric())
                                    .isCloseTo(1, withinPercentage(chance)));
                });
    }

    /** Three repeats that agree exactly, so that no interval hides a wrong verdict. */
    private static Side side(String name, DrawnRun run) {
        JsonNode tree = JSON.valueToTree(run.result());
        List<RunResult> repeats = IntStream.rangeClosed(1, 3)
                .mapToObj(repeat -> {
                    tree.withObject("/spec/placement").put("variant", name).put("repeat", repeat);
                    return JSON.convertValue(tree, RunResult.class);
                })
                .toList();
        return Sides.of(repeats, List.of()).get(0);
    }

    private static double percentile(double[] sorted, double percent) {
        return sorted[(int) Math.ceil(sorted.length * percent / 100 - 1e-9) - 1];
    }
}
