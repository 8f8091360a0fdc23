package io.openmessaging.benchmark.config.objective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.openmessaging.benchmark.result.Totals;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ObjectiveTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            endtoend.p99ms<50ms             | endToEnd.p99Ms < 50
            endToEnd.p99Ms@orders <= 0.5 s  | endToEnd.p99Ms@orders <= 500
            own.p50Ms < 250us               | own.p50Ms < 0.25
            recovery.seconds < 2m           | recovery.seconds < 120
            publish.rate >= 10k             | publish.rate >= 10000
            publish.rate >= 1.5M msg/s      | publish.rate >= 1500000
            publish.rate > 10k/s            | publish.rate > 10000
            publish.MiBps > 1GiB/s          | publish.MiBps > 1024
            generator.cpuPercent < 80%      | generator.cpuPercent < 80
            totals.lost == 0                | totals.lost = 0
            """)
    void aBoundIsReadIntoItsFiguresUnit(String written, String read) {
        assertThat(Objective.parse(written)).hasToString(read);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "publish.rate",
                "publish.rate > fast",
                "publish.rate > 5ms",
                "publish.rate > 10,000",
                "publish.MiBps > 100Mb/s",
                "backlog != 3",
                "1 < backlog < 2"
            })
    void anythingElseIsRefused(String written) {
        assertThatIllegalArgumentException().isThrownBy(() -> Objective.parse(written));
    }

    @Property(tries = 200, seed = "1")
    void anObjectiveReadsBackAndAgreesWithItsMargin(
            @ForAll Objective.Relation relation, @ForAll int hundredths, @ForAll int value) {
        Objective objective = new Objective("own.figure", relation, hundredths / 100.0);

        assertThat(Objective.parse(objective.toString())).isEqualTo(objective);
        assertThat(objective.margin(value) == 0 || objective.allows(value) == objective.margin(value) > 0)
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "endToEnd.p99, endToEnd.p99Ms",
        "p99, endToEnd.p99Ms",
        "endToEnd.p99.9, endToEnd.p999Ms",
        "publsh.rate@orders, publish.rate@orders",
        "lost, totals.lost",
        "totals.lots, totals.lost",
        "totals.missing, the totals are",
        "publish, publish.p99Ms",
        "e2e.p99, endToEnd.p99Ms",
        "latency.p50Ms, endToEnd.p50Ms",
        "latency, endToEnd.p99Ms",
        "own.p99, own.p99Ms",
        "endToEnd.latency, endToEnd.p99Ms"
    })
    void aMisspeltFigureGetsASuggestion(String typed, String meant) {
        assertThat(FigureNames.refusal(typed).orElseThrow()).contains(meant);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"backlog.max@orders", "broker.in.MiBps", "consume.commits", "firstByte.p50Ms", "own.p999Ms"})
    void aFigureOfOursOrOfADriverIsNotRefused(String figure) {
        assertThat(FigureNames.refusal(figure)).isEmpty();
    }

    @Test
    void everyCountAmongTheTotalsCanBeBounded() {
        assertThat(Stream.of(Totals.class.getRecordComponents())
                        .filter(field -> field.getType() == long.class)
                        .map(field -> Objective.TOTALS + field.getName()))
                .containsExactlyInAnyOrderElementsOf(FigureNames.TOTALS);
    }

    @Test
    void aUnitAfterAMisspeltFigureIsNotBlamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Objective.parse("p99 < 50ms"))
                .withMessageContaining("did you mean endToEnd.p99Ms?");
    }
}
