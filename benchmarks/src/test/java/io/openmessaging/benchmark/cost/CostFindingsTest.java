package io.openmessaging.benchmark.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CostFindingsTest {
    private static final CostLoad READ = new CostLoad(CostLoad.Kind.CONSUME, 1024);

    private final CostFindings findings = new CostFindings();

    @Test
    void ratiosPairTheRoundsAndTheWireConsumerFacesTheCheapestPeer() {
        add(READ, Tool.BARE, 1, 800, 1600, 3200, 800, 800);
        add(READ, Tool.STANDARD, 1, 960, 1920, 3840, 960, 960);
        add(READ, Tool.FRANZ_GO, 1, 400, 800, 1600, 400, 400);
        add(READ, Tool.WIRE, 1, 200, 400, 800, 200, 200);

        assertThat(findings.markdown())
                .contains("| consume-1024: standard over bare | 1.20 (1.20 to 1.20) | at most 1.10 | missed |")
                .contains("| consume-1024: franz-go over wire | 2.00 (2.00 to 2.00) | at least 1.8 | met |");
    }

    @ParameterizedTest
    @CsvSource({
        "90 91 92 93 94, MET",
        "90 91 92 93, UNCLEAR",
        "70 90 100 110 130, UNCLEAR",
        "120 121 122 123 124, MISSED"
    })
    void aRatioIsJudgedOnlyFromFiveRoundsAndItsWholeInterval(String ours, CostFindings.Outcome outcome) {
        add(READ, Tool.BARE, 1, 100, 100, 100, 100, 100);
        add(
                READ,
                Tool.STANDARD,
                1,
                Arrays.stream(ours.split(" ")).mapToDouble(Double::parseDouble).toArray());

        assertThat(findings.verdicts())
                .extracting(CostFindings.Verdict::outcome)
                .containsExactly(outcome);
    }

    @ParameterizedTest
    @CsvSource({"1990000, true", "1970000, false"})
    void oneSlowRunMissesThePace(int slowest, boolean met) {
        add(CostLoad.SMALL_PRODUCE, Tool.NOTHING, CostLoad.NOTHING_RATE, 100, 100);
        add(CostLoad.SMALL_PRODUCE, Tool.NOTHING, slowest, 100);

        assertThat(findings.verdicts()).extracting(CostFindings.Verdict::met).containsExactly(met);
    }

    @ParameterizedTest
    @CsvSource({"1.04, true", "0.9, false"})
    void theReportedCostMustAgreeWithTheSystems(double ratio, boolean met) {
        findings.add(READ, Tool.WIRE, new Measurement(1, 0, 1, 1, OptionalDouble.of(ratio)));

        assertThat(findings.verdicts()).extracting(CostFindings.Verdict::met).containsExactly(met);
    }

    @Test
    void aTraceInterpolatesAndNeverExtrapolates() {
        Trace trace = new Trace();
        trace.add(1000, 0);
        trace.add(1100, 50);
        trace.add(1200, 250);

        assertThat(trace.rise(1050, 1150)).isEqualTo(125);
        assertThatThrownBy(() -> trace.rise(1000, 1201)).hasMessageContaining("nothing was read");
    }

    private void add(CostLoad load, Tool tool, double rate, double... nanos) {
        Arrays.stream(nanos)
                .forEach(each -> findings.add(load, tool, new Measurement(each, 0, rate, 1, OptionalDouble.empty())));
    }
}
