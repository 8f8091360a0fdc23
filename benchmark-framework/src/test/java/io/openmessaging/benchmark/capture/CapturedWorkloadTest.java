package io.openmessaging.benchmark.capture;

import static io.openmessaging.benchmark.capture.ScriptedWatch.topic;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.input.YamlFile;
import io.openmessaging.benchmark.config.value.Bursts;
import io.openmessaging.benchmark.config.workload.WorkloadFile;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.capture.SeenTopic;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.LongUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CapturedWorkloadTest {
    private final ScriptedWatch watch = new ScriptedWatch();

    /** As a run would read it, with no error or warning. */
    private static Map<String, Workload> streams(CapturedWorkload captured) {
        Problems problems = new Problems();
        InputFile file = new InputFile("captured.yaml", Path.of("captured.yaml"), Path.of(""));
        Optional<Workload> workload = WorkloadFile.inline(
                        "captured", YamlFile.parse(captured.text(), file.name()), file)
                .resolve(List.of(), problems);
        problems.throwErrors();
        assertThat(problems.warnings()).as(captured.text()).isEmpty();
        return workload.orElseThrow().streams();
    }

    private static Settings written(CapturedWorkload captured, String stream) {
        assertThat(streams(captured)).containsKey(stream);
        return Settings.parse(captured.text()).section("streams").section(stream);
    }

    private static double rate(Workload stream) {
        return stream.keys().number("producerRate").orElseThrow();
    }

    @Test
    void likeTopicsBecomeOneStreamAndIdleOnesAreNamed() throws Exception {
        CapturedWorkload captured = watch.with(topic("eu", 3, Map.of("billing", 2), 500), t -> 120 * t)
                .with(topic("us", 3, Map.of("invoices", 2), 400), t -> 7000 + 80 * t)
                .with(topic("large", 3, Map.of("billing", 2), 50_000), t -> 100 * t)
                .with(topic("unread", 3, Map.of(), 500), t -> 100 * t)
                .with(topic("asleep", 3, Map.of()), t -> 5)
                .capture(60);

        assertThat(streams(captured)).containsOnlyKeys("eu", "large", "unread");
        assertThat(written(captured, "eu"))
                .isEqualTo(Settings.parse("{topics: 2, partitionsPerTopic: 3, producersPerTopic: 1, producerRate: 200,"
                        + " messageSize: 460, groups: {billing: {consumers: 2}}}"));
        assertThat(captured.text()).contains("no messages in that time: asleep");
    }

    @Test
    void thousandsOfUnlikeTopicsMakeAShortFileWithTheSameTotals() throws Exception {
        SplittableRandom random = new SplittableRandom(1);
        double messages = 0;
        double bytes = 0;
        for (int i = 0; i < 2000; i++) {
            long rate = 1 + 20_000 / (i + 1);
            int size = 50 << random.nextInt(8);
            watch.with(topic("t" + i, 1 + random.nextInt(50), Map.of(), size, 3 * size), t -> rate * t);
            messages += rate;
            bytes += rate * 2.0 * size;
        }
        CapturedWorkload captured = watch.capture(10);

        Collection<Workload> streams = streams(captured).values();
        assertThat(captured.text().lines()).hasSizeLessThan(250);
        assertThat(streams.stream().mapToInt(one -> one.messaging().topics()).sum())
                .isEqualTo(2000);
        assertThat(streams.stream().mapToDouble(CapturedWorkloadTest::rate).sum())
                .isCloseTo(messages, withinPercentage(1));
        assertThat(streams.stream()
                        .mapToDouble(one -> rate(one) * one.messaging().messageSize())
                        .sum())
                .isCloseTo(bytes, withinPercentage(1));
    }

    @Test
    void aTopicThatIsSilentBetweenBurstsKeepsTheirHeight() throws Exception {
        LongUnaryOperator dumps = t -> 60_000 * ((t + 290) / 300);
        Settings stream =
                written(watch.with(topic("a", 1, Map.of(), 100), dumps).capture(600), "a");
        Bursts bursts = Workload.saved(stream).messaging().arrivals().bursts();

        double inFirstSecond = stream.number("producerRate").orElseThrow() * bursts.meanTimeOf(1e9) / 1e9;
        assertThat(inFirstSecond).isBetween(59_000.0, 60_000.0);
    }

    @Test
    void burstsGetTheirPeriodLengthAndHeight() throws Exception {
        LongUnaryOperator bursts = t -> LongStream.range(0, t)
                .map(s -> s % 20 >= 7 && s % 20 < 12 ? 400 : 100)
                .sum();
        Settings stream =
                written(watch.with(topic("a", 1, Map.of(), 100), bursts).capture(60), "a");

        assertThat(stream.section("bursts")).isEqualTo(Settings.parse("{every: 20s, for: 5s, times: 4}"));
        assertThat(stream.number("producerRate")).contains(175.0);
    }

    @Test
    void readingsThatWereMissedAreNoBurstAndMarkersAreNoMessages() throws Exception {
        SeenTopic seen =
                new SeenTopic("a", 1, 0.8, 1, topic("a", 1, Map.of(), 100).sample(), Settings.EMPTY, Map.of());
        Settings stream = written(
                watch.with(seen, t -> t < 3 || t % 20 > 10 ? -1 : 1000 * t).capture(59), "a");

        assertThat(stream.has("bursts")).isFalse();
        assertThat(stream.number("producerRate")).contains(800.0);
    }

    @Test
    void aFewEmptyPayloadsDoNotCostAStreamItsStamps() throws Exception {
        CapturedWorkload captured = watch.with(topic("mixed", 1, Map.of(), 0, 4000), t -> t)
                .with(topic("tiny", 1, Map.of(), 8), t -> t)
                .capture(5);

        assertThat(captured.text()).contains("messageSizeDistribution: {24: 50, 4000: 50}", "messageSize: 8\n");
    }

    @Test
    void anInterruptKeepsWhatWasSeen() throws Exception {
        CapturedWorkload captured = watch.with(topic("a", 1, Map.of(), 100), t -> 50 * t)
                .interruptedAt(7)
                .capture(600);

        assertThat(captured.cutShort()).isTrue();
        assertThat(captured.summary()).endsWith("50.0 msg/s over 7s");
    }

    @Test
    void withoutTrafficThereIsNoWorkload() {
        assertThatThrownBy(() -> watch.with(topic("a", 1, Map.of()), t -> 9).capture(5))
                .hasMessageContaining("no message was written to a in 5s");
    }

    @Test
    void aTopicThatCouldNotBeReadIsMarkedAsAGuess() throws Exception {
        assertThat(watch.with(topic("a", 1, Map.of("flink", 0)), t -> t)
                        .capture(5)
                        .text())
                .contains("messageSize: 1024  # guess", "flink: {consumers: 1}  # guess");
    }

    @Property(tries = 60, seed = "1")
    void anyNamesMakeAFileThatLoads(@ForAll("names") String one, @ForAll("names") String other) throws Exception {
        Map<String, Integer> groups = Map.of(one, 2, other + ".", 3);
        Map<String, Workload> streams = streams(new ScriptedWatch()
                .with(topic(one, 3, groups, 100), t -> 10 * t)
                .with(topic(other + ".", 4, groups, 100), t -> 10 * t)
                .capture(2));

        assertThat(streams.values())
                .hasSize(2)
                .allSatisfy(stream ->
                        assertThat(stream.keys().section("groups").asMap()).hasSize(2));
    }

    @Provide
    Arbitrary<String> names() {
        return Arbitraries.oneOf(
                Arbitraries.strings().all().ofMaxLength(12).filter(name -> !name.endsWith(".")),
                Arbitraries.of(
                        "null",
                        "NULL",
                        "007",
                        "1e3",
                        "0x1F",
                        "on",
                        "_x",
                        "topic-1",
                        "a\nscale: 9",
                        "${HOME}",
                        "<<",
                        "driver",
                        "x".repeat(249)));
    }

    @ParameterizedTest
    @CsvSource({"50, 0", "5000, 0", "1000, 1.0", "50000, 0.8", "300, 1.5"})
    void theKeysOfASampleGiveTheirCountAndSkew(int count, double skew) {
        double[] upTo = IntStream.rangeClosed(1, count)
                .mapToDouble(rank -> Math.pow(rank, -skew))
                .toArray();
        Arrays.parallelPrefix(upTo, Double::sum);
        long[] met = new long[count];
        new SplittableRandom(1)
                .doubles(20_000)
                .forEach(draw -> met[-Arrays.binarySearch(upTo, draw * upTo[count - 1]) - 1]++);

        KeyShape shape = KeyShape.fit(Arrays.stream(met).filter(n -> n > 0).toArray());

        assertThat(shape.skew()).isEqualTo(skew);
        assertThat((double) shape.count()).isCloseTo(count, withinPercentage(20));
    }

    @Property(tries = 10, seed = "1")
    void aShortBurstKeepsItsHeightWhereverTheReadingsCutIt(@ForAll @IntRange(min = 0, max = 9) int tenthsLate) {
        double[] rates = new double[60];
        for (int tenth = 0; tenth < 600; tenth++) {
            rates[tenth / 10] += (tenth + 70 - tenthsLate) % 100 < 20 ? 90 : 30;
        }

        RateSeries.BurstShape shape = new RateSeries(
                        DoubleStream.generate(() -> 1).limit(60).toArray(), rates)
                .bursts()
                .orElseThrow();

        assertThat(shape.times()).isCloseTo(3, withinPercentage(1));
        assertThat(shape.forSeconds()).isCloseTo(2, withinPercentage(1));
    }

    @Property(tries = 100, seed = "1")
    void chanceAloneMakesNoBursts(@ForAll @IntRange(min = 1, max = 300) int perTenSeconds, @ForAll long seed) {
        double[] rates = new double[60];
        new SplittableRandom(seed).ints(6L * perTenSeconds, 0, rates.length).forEach(second -> rates[second]++);

        assertThat(new RateSeries(DoubleStream.generate(() -> 1).limit(60).toArray(), rates).bursts())
                .isEmpty();
    }
}
