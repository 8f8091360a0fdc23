package io.openmessaging.benchmark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.openmessaging.benchmark.analysis.Fairness;
import io.openmessaging.benchmark.analysis.RepeatsJudge;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.choice.Choice;
import io.openmessaging.benchmark.analysis.choice.PointOutcome;
import io.openmessaging.benchmark.check.objective.RunJudge;
import io.openmessaging.benchmark.config.Aim;
import io.openmessaging.benchmark.config.Goal;
import io.openmessaging.benchmark.config.file.PriceList;
import io.openmessaging.benchmark.config.input.Formula;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.config.value.Billed;
import io.openmessaging.benchmark.config.value.Tariff;
import io.openmessaging.benchmark.report.wording.CostText;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.cost.Bill;
import io.openmessaging.benchmark.result.cost.Cost;
import io.openmessaging.benchmark.result.usage.UsageFigures;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.usage.Usage;
import io.openmessaging.benchmark.study.Runs;
import io.openmessaging.benchmark.text.Numbers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Saved runs, priced by the commands that users type. */
class MonthlyCostTest {
    private static final Path HOME = Path.of(System.getProperty("brokerlab.home"));
    private static final String PRICES = """
            currency: EUR
            perBrokerHour: 1
            perGiBCrossZone: 0.01
            perGiBMonthDisk: 0.1
            perGiBMonthStore: 0.02
            perThousandPuts: 0.005
            perThousandGets: 0.0004
            retention: 1024h
            localRetention: 64h
            segmentSize: 1GiB
            """;

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    @TempDir
    Path folder;

    /** Three replicas and three groups in three zones. */
    private static Runs plain(String name, double mibps) {
        return use(
                Runs.of(name)
                        .aim(Aim.of("costPerMonth"))
                        .workload("partitionsPerTopic", 9)
                        .fact(Probe.BROKERS, "3")
                        .figure("publish.rate", 1000)
                        .figure("publish.MiBps", 9)
                        .figure("consume.rate", 3000)
                        .figure("consume.MiBps", 27)
                        .figure("endToEnd.p99Ms", 10),
                Map.of(
                        Usage.WRITTEN, mibps,
                        Usage.DISK, 3 * mibps,
                        Usage.CROSS_ZONE_PRODUCE, 2 * mibps / 3,
                        Usage.CROSS_ZONE_REPLICATE, 2 * mibps,
                        Usage.CROSS_ZONE_CONSUME, 2 * mibps));
    }

    private static Runs tiered(String name, double mibps, double segmentsASecond) {
        return use(
                plain(name, mibps),
                Map.of(
                        Usage.TIERED,
                        mibps,
                        Usage.STORE,
                        0.7 * mibps,
                        Usage.SEGMENTS,
                        segmentsASecond,
                        Usage.PUTS,
                        5 * segmentsASecond,
                        Usage.GETS,
                        0.0));
    }

    private static Runs use(Runs runs, Map<Metric, Double> rates) {
        rates.forEach((counter, rate) -> runs.figure(UsageFigures.rateOf(counter), rate));
        return runs;
    }

    private PriceList list(String prices) throws IOException {
        Files.writeString(folder.resolve("prices.yaml"), prices);
        return PriceList.read(InputFile.locate("prices.yaml", folder), new Problems());
    }

    private RunResult priced(String prices, Runs runs) throws IOException {
        return Cost.at(list(prices).tariffOf(Map.of()), runs.run(1));
    }

    private Bill bill(String prices, Runs runs) throws IOException {
        return Bill.of(List.of(priced(prices, runs))).orElseThrow();
    }

    private void save(String name, Runs... sides) throws IOException {
        Runs.save(
                folder.resolve(name),
                Stream.of(sides)
                        .flatMap(side -> IntStream.rangeClosed(1, 3).mapToObj(side.study(name)::run))
                        .toList());
    }

    private int command(String line) {
        printed.reset();
        PrintStream out = new PrintStream(printed, true, StandardCharsets.UTF_8);
        return new CommandLine(new Shell(out, out, folder, false)).run(line.split(" "));
    }

    private String said() {
        return printed.toString(StandardCharsets.UTF_8).replaceAll("\\s+", " ");
    }

    private String report(String prices, Runs... sides) throws IOException {
        save("saved", sides);
        Files.writeString(folder.resolve("prices.yaml"), prices);
        assertThat(command("report saved --prices prices.yaml --results out"))
                .as(this::said)
                .isZero();
        return said();
    }

    private static String without(String key) {
        return PRICES.replaceAll(key + ":.*\n", "");
    }

    @Test
    void theManualsWorkedExampleAddsUpAndIsWhatTheProductSays() throws IOException {
        String page = Files.readString(HOME.resolve("docs/how-to/cost.md"));
        String prices = Pattern.compile("(?s)```yaml\n(.*?)```")
                .matcher(page)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        List<List<String>> rows = page.lines()
                .filter(line -> line.matches("\\|.*\\| [\\d,.]+ \\|"))
                .map(line -> List.of(line.replaceAll("[`,]", "").substring(2).split(" ?\\| ?")))
                .toList();
        assertThat(rows).hasSize(Billed.values().length + 1);
        Function<Billed, List<Double>> measured = part -> Pattern.compile("[\\d.]+")
                .matcher(rows.get(part.compareTo(Billed.MACHINES)).get(1))
                .results()
                .map(number -> Double.valueOf(number.group()))
                .toList();
        List<Double> zones = measured.apply(Billed.CROSS_ZONE);
        Runs run = use(
                tiered("example", measured.apply(Billed.STORE).get(0), 1)
                        .fact(
                                Probe.BROKERS,
                                Numbers.exact(measured.apply(Billed.MACHINES).get(0))),
                Map.of(
                        Usage.CROSS_ZONE_PRODUCE, zones.get(0),
                        Usage.CROSS_ZONE_REPLICATE, zones.get(1),
                        Usage.CROSS_ZONE_CONSUME, zones.get(2),
                        Usage.DISK, measured.apply(Billed.DISKS).get(0),
                        Usage.PUTS, measured.apply(Billed.PUTS).get(0),
                        Usage.GETS, measured.apply(Billed.GETS).get(0)));

        Bill bill = bill(prices, run);

        for (int i = 0; i < bill.lines().size(); i++) {
            double written = Double.parseDouble(rows.get(i).get(3));
            String calculated = Formula.evaluate(rows.get(i).get(2).replace('\u00d7', '*'), name -> name);
            assertThat(Double.parseDouble(calculated)).as("%s", rows.get(i)).isCloseTo(written, within(0.005));
            assertThat(bill.lines().get(i).amount().orElseThrow())
                    .as("%s", rows.get(i))
                    .isCloseTo(written, within(0.005));
        }
        assertThat(bill.total().orElseThrow())
                .isCloseTo(Double.parseDouble(rows.get(rows.size() - 1).get(3)), within(0.005));
        assertThat(list(prices).tariffOf(Map.of()))
                .isEqualTo(list(Files.readString(HOME.resolve("examples/prices.yaml")))
                        .tariffOf(Map.of()));
    }

    @Test
    void theAnswerNamesTheLargestPartAndTheBestSavingWithItsLatency() throws IOException {
        String answer = report(
                PRICES + "example: true\n",
                plain("plain", 9),
                plain("zstd", 4.5).figure("endToEnd.p99Ms", 15),
                tiered("tiered", 9, 1).figure("endToEnd.p99Ms", 12),
                plain("same", 9));

        assertThat(answer)
                .contains(
                        "27.0 MiB/s on all replicas x 1,024 h = 97,200 GiB, x 0.1 EUR = 9,720.00",
                        "plain: this traffic costs 12,988 EUR a month; the largest part is disks, at 9,720 EUR (75%).",
                        "The best saving is tiered: 8,464 EUR (65%) a month less, with p99 end-to-end latency at 12.0 ms against 10.0 ms",
                        "zstd saves 5,399 EUR (42%), with 15.0 ms",
                        "No saving is shown for same",
                        "The prices are an example");
        assertThat(folder.resolve("out/report.html")).content().contains("Cost per month, by part", "against p99");
    }

    @Test
    void aMiniaturesSegmentsAndUploadsDoNotReachTheBill() throws IOException {
        assertThat(bill(PRICES, tiered("tiny", 9, 8)).total())
                .isEqualTo(bill(PRICES, tiered("large", 9, 0.125)).total());
        assertThat(bill(PRICES, tiered("none yet", 9, 0)).line(Billed.PUTS).state())
                .isEqualTo(Bill.State.UNKNOWN);
        assertThat(bill(without("segmentSize"), tiered("t", 9, 8)).gaps())
                .extracting(Bill.Line::part)
                .containsExactly(Billed.DISKS, Billed.PUTS);
        assertThat(bill(without("localRetention"), tiered("t", 9, 8))
                        .line(Billed.DISKS)
                        .state())
                .isEqualTo(Bill.State.UNKNOWN);
    }

    @Test
    void disksKeepWhatCannotBeUploaded() throws IOException {
        Optional<Double> untiered =
                bill(PRICES, plain("p", 9)).line(Billed.DISKS).amount();
        assertThat(bill(PRICES, tiered("slow", 9, 1).workload("partitionsPerTopic", 50_000))
                        .line(Billed.DISKS)
                        .amount())
                .isEqualTo(untiered);
        assertThat(bill(PRICES, use(tiered("a third", 9, 1), Map.of(Usage.TIERED, 3.0)))
                        .line(Billed.DISKS)
                        .amount()
                        .orElseThrow())
                .isCloseTo(untiered.orElseThrow() * (2 / 3.0 + 1 / 3.0 / 16), within(1e-6));
    }

    @Test
    void aPartIsNeverZeroForLackOfAPriceOrAMeasure() throws IOException {
        assertThat(bill(without("perGiBMonthDisk"), plain("p", 9)).lines())
                .extracting(line -> line.state().name())
                .containsExactly("PRICED", "PRICED", "UNPRICED", "NONE", "NONE", "NONE");
        Runs uncounted = Runs.of("old").figure("publish.rate", 1000);
        assertThat(bill(PRICES, uncounted).lines()).allMatch(line -> line.state() == Bill.State.UNKNOWN);
        assertThat(priced(PRICES, uncounted).summary()).doesNotContainKey("costPerMonth");
        assertThat(bill(PRICES.replace("0.01", "0"), uncounted)
                        .line(Billed.CROSS_ZONE)
                        .amount())
                .contains(0.0);
    }

    @Test
    void aSideWithAPartLeftOutIsNotRanked() throws IOException {
        assertThat(report(without("perGiBMonthStore"), plain("plain", 9), tiered("tiered", 9, 1)))
                .contains("Not ranked: the cost of tiered leaves out object storage (unpriced)", "add perGiBMonthStore")
                .doesNotContain("best saving");
    }

    @Test
    void aSideCannotWinByWhatHasNoPrice() throws IOException {
        assertThat(report(without("perGiBMonthDisk"), tiered("tiered", 9, 1), plain("plain", 9)))
                .contains("Not ranked: plain takes more of disks (unpriced)", "of the known parts)")
                .doesNotContain("best saving");
    }

    @Test
    void aCutInWhatHasNoPriceIsNamed() throws IOException {
        assertThat(report(without("perGiBCrossZone"), plain("plain", 9), plain("compressed", 3)))
                .contains("Some also cut traffic between zones, which has no price: compressed by 67%.");
    }

    @Test
    void repeatsThatMeasuredDifferentPartsAreNotCompared() throws IOException {
        Runs blind = use(
                Runs.of("blind").fact(Probe.BROKERS, "3").figure("publish.rate", 1000),
                Map.of(Usage.WRITTEN, 9.0, Usage.DISK, 27.0));
        Side never = new Side("never", List.of(priced(PRICES, blind), priced(PRICES, blind)), Map.of());
        Side once = new Side("once", List.of(priced(PRICES, blind), priced(PRICES, plain("p", 9))), Map.of());

        assertThat(Fairness.laxerMethod(once, never, "costPerMonth").orElse(""))
                .contains("only some runs of once", "traffic between zones");
        assertThat(Fairness.laxerMethod(never, never, "costPerMonth")).isEmpty();
    }

    @Test
    void machinesAloneAreNotRankedAgainstAWholeBill() throws IOException {
        PriceList list = list("{currency: EUR, perBrokerHour: 1, prices: [{labels: {cloud: b}, perGiBCrossZone: 1}]}");
        Function<String, Side> in = cloud -> new Side(
                cloud,
                List.of(Cost.at(
                        list.tariffOf(Map.of("cloud", cloud)), plain(cloud, 9).run(1))),
                Map.of());

        assertThat(Fairness.laxerMethod(in.apply("a"), in.apply("b"), "costPerTiB")
                        .orElse(""))
                .contains("leaves out traffic between zones (unpriced)");
        assertThat(Fairness.laxerMethod(in.apply("a"), in.apply("c"), "costPerTiB"))
                .isEmpty();
    }

    @Test
    void aRetentionSaysNothingOfCompactedTopics() throws IOException {
        assertThat(Stream.of(0.1, 3.0))
                .extracting(mibps -> bill(PRICES, use(plain("p", 9), Map.of(Usage.COMPACTED, mibps)))
                        .line(Billed.DISKS)
                        .state())
                .containsExactly(Bill.State.PRICED, Bill.State.PARTIAL);
        Runs plain = use(plain("plain", 9), Map.of(Usage.COMPACTED, 3.0));
        assertThat(RunJudge.of(priced(PRICES, plain), Objective.parse("costPerMonth@disks < 7000"))
                        .verdict())
                .isEqualTo(Judgement.Verdict.UNKNOWN);
        assertThat(report(PRICES, plain, use(tiered("tiered", 9, 1), Map.of(Usage.COMPACTED, 3.0, Usage.TIERED, 6.0))))
                .contains(
                        "18.0 MiB/s on replicas that are not compacted x 1,024 h = 64,800 GiB, x 0.1 EUR = at least 6,480.00",
                        "The best saving is tiered: 5,643 EUR",
                        "left out: the disks of compacted topics");
    }

    @Test
    void aQuantityThatAnyRepeatDerivedSaysSo() throws IOException {
        Runs derived = use(
                tiered("t", 9, 1),
                Map.of(
                        Usage.derived(Usage.CROSS_ZONE_REPLICATE), 18.0,
                        Usage.derived(Usage.DISK), 27.0,
                        Usage.derived(Usage.PUTS), 5.0,
                        Usage.derived(Usage.GETS), 0.0));

        assertThat(Bill.of(List.of(priced(PRICES, tiered("t", 9, 1)), priced(PRICES, derived)))
                        .orElseThrow()
                        .lines())
                .filteredOn(line -> CostText.quantity(line).contains("(derived)"))
                .extracting(Bill.Line::part)
                .containsExactly(Billed.CROSS_ZONE, Billed.DISKS, Billed.PUTS, Billed.GETS);
    }

    @Test
    void aDoubtOfTheLatencyIsNoneOfTheSaving() throws IOException {
        Check cold = Check.warn("warm-up", "cold").finding(Check.Finding.COLD);

        assertThat(report(PRICES, plain("plain", 9), plain("zstd", 4.5).check(cold)))
                .contains("The best saving is zstd", "against 10.0 ms (latency in doubt)");
    }

    @Test
    void aSideThatCarriedLessCannotWin() throws IOException {
        Check saturated = Check.warn("rate", "behind").finding(Check.Finding.SATURATED);
        assertThat(report(
                        PRICES,
                        plain("fast", 9).closedLoop(),
                        plain("slow", 6).closedLoop().figure("publish.MiBps", 6),
                        plain("behind", 3).check(saturated)))
                .contains("so it cannot win on cost", "behind did not keep to the load")
                .doesNotContain("best saving");
    }

    @ParameterizedTest
    @CsvSource({
        "none, 13000, MET",
        "none, 12900, MISSED",
        "perGiBMonthDisk, 13000, UNKNOWN",
        "perGiBMonthDisk, 3000, MISSED"
    })
    void anIncompleteTotalCanOnlyMissAnObjective(String unpriced, int bound, Judgement.Verdict verdict)
            throws IOException {
        RunResult run = priced(without(unpriced), plain("p", 9));
        Objective objective = Objective.parse("costPerMonth < " + bound);

        assertThat(RunJudge.of(run, objective).verdict()).isEqualTo(verdict);
        assertThat(RepeatsJudge.of(List.of(run, run, run), objective).verdict()).isEqualTo(verdict);
    }

    @Test
    void theGatePricesBothSidesByOneListAndRefusesUnlikeBills() throws IOException {
        save("base", tiered("t", 9, 1));
        save("dearer", plain("t", 9));
        list(PRICES);
        assertThat(command("compare base dearer --prices prices.yaml --metric costPerMonth"))
                .isEqualTo(3);
        assertThat(command("compare dearer base --prices prices.yaml --metric costPerMonth"))
                .isZero();

        list(without("perThousandPuts"));
        assertThat(command("compare dearer base --prices prices.yaml --metric costPerMonth"))
                .isEqualTo(3);
        assertThat(said()).contains("leaves out store PUTs (unpriced)");
    }

    @Test
    void aChoiceFollowsTheBrokersAndPassesOverABillWithAGap() throws IOException {
        List<Runs> points =
                List.of(plain("six", 9).fact(Probe.BROKERS, "6"), plain("three", 9), tiered("tiered", 9, 1));
        Goal goal = new Goal(
                List.of(),
                List.of(new Goal.Criterion("costPerMonth", "", false)),
                Stream.of("six", "three", "tiered")
                        .map(name -> new Goal.Candidate(name, Map.of(), List.of(), List.of()))
                        .toList(),
                0,
                List.of(""),
                1,
                List.of());
        Function<PriceList, Choice> choose = list -> Choice.allOf(IntStream.range(0, 6)
                        .mapToObj(i -> points.get(i / 2)
                                .aim(Aim.NONE.with(goal.at(i / 2)))
                                .run(1 + i % 2))
                        .map(run -> Cost.at(list.tariffOf(Map.of()), run))
                        .toList())
                .get(0);

        assertThat(choose.apply(list(PRICES)).winner().orElseThrow().point().variant())
                .isEqualTo("tiered");
        Choice withGap = choose.apply(list(without("perGiBMonthStore")));
        assertThat(withGap.winner().orElseThrow().point().variant()).isEqualTo("three");
        assertThat(withGap.isSettled()).isFalse();
        Choice atOnePrice = choose.apply(list(PRICES.replace("perBrokerHour", "perHour")));
        assertThat(atOnePrice.with(PointOutcome.Standing.UNDECIDED))
                .extracting(point -> point.point().variant())
                .containsExactly("six");
    }

    @Test
    void anEntrysPricesAndDiscountLieOverThoseAtTheTop() throws IOException {
        PriceList list = list(PRICES
                + "discount: 10%\nprices: [{labels: {cloud: b}, perHour: 4, perGiBCrossZone: 0, discount: 50%}]\n");

        Tariff own = list.tariffOf(Map.of("cloud", "b"));
        assertThat(own.perHour()).contains(2.0);
        assertThat(own.price(Billed.MACHINES)).isEmpty();
        assertThat(own.price(Billed.CROSS_ZONE)).contains(0.0);
        assertThat(own.price(Billed.DISKS)).contains(0.09);
        assertThat(list.tariffOf(Map.of()).price(Billed.MACHINES)).contains(0.9);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            retention: 1024h    | ''                  | add retention
            retention: 1024h    | retention: 7        | with its unit
            retention: 1024h    | retention: 1h       | must not exceed
            retention: 1024h    | retention: 3M       | minutes or months
            Store: 0.02         | Store: 0,023        | prices.yaml:5
            segmentSize: 1GiB   | segmentSize: 1024   | write its unit
            Zone: 0.01          | Zone: -0.01         | prices.yaml:3
            perGiBCrossZone     | perGBCrossZone      | did you mean perGiBCrossZone
            perThousandPuts     | perHour             | keep one
            """)
    void aDoubtfulListIsRefused(String right, String wrong, String message) throws IOException {
        save("saved", plain("p", 9));
        Files.writeString(folder.resolve("prices.yaml"), PRICES.replace(right, wrong));

        assertThat(command("report saved --prices prices.yaml --results out")).isEqualTo(2);
        assertThat(said()).contains(message);
    }
}
