package io.openmessaging.benchmark.cost;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.cost.CaseResult.Turn;
import io.openmessaging.benchmark.cost.CostTarget.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CostTablesTest {
    private static final CostCase SMALL = CostCase.ALL.get(0);
    private static final CostCase FIXED = CostCase.ALL.get(CostCase.ALL.size() - 1);
    private static final long MESSAGES = FIXED.rate() * FIXED.turnMillis() / 1000;

    private final Random random = new Random(1);
    private final CaseResult result = CaseResult.empty();

    CostTablesTest() {
        Map.of(Tool.WIRE, 40, Tool.STANDARD, 480, Tool.BARE, 400, Tool.FRANZ_GO, 320, Tool.LIBRDKAFKA, 600)
                .forEach((tool, nanos) -> {
                    result.turns().put(tool, turns(MESSAGES, nanos, 0));
                    result.batches().put(tool, new StoredBatches(10, 90_000, 10 << 20));
                });
    }

    @Test
    void theWireClientIsJudgedAgainstTheCheapestPeer() {
        CostTables tables = new CostTables(Map.of(SMALL, result));
        assertThat(tables.markdown())
                .contains("|8.00±", "% met (7.0)|-|-|", "|1.20±", "|produce-100|40|480|400|320|600|");
        assertThat(tables.allMet()).isTrue();

        result.turns().put(Tool.LIBRDKAFKA, turns(MESSAGES, 200, 0));
        assertThat(wire(SMALL)).isEqualTo(Verdict.MISSED);
        assertThat(tables.allMet()).isFalse();
    }

    @Test
    void aPeersSecondTuningCountsWhereItPlays() {
        CostCase large = CostCase.ALL.get(2);
        assertThat(wire(large)).isEqualTo(Verdict.INCOMPLETE);

        result.batches().put(Tool.LIBRDKAFKA_NO_COPY, new StoredBatches(10, 90_000, 10 << 20));
        result.turns().put(Tool.LIBRDKAFKA_NO_COPY, turns(MESSAGES, 500, 0));
        assertThat(wire(large)).isEqualTo(Verdict.MET);
        result.turns().put(Tool.LIBRDKAFKA_NO_COPY, turns(MESSAGES, 60, 0));
        assertThat(wire(large)).isEqualTo(Verdict.MISSED);
    }

    @Test
    void theStandardDriverMissesAboveItsBound() {
        result.turns().put(Tool.STANDARD, turns(MESSAGES, 520, 0));
        assertThat(CostTarget.ofStandard(SMALL).orElseThrow().verdict(result)).isEqualTo(Verdict.MISSED);
    }

    @Test
    void nothingIsMetOnNoiseOnUnlikeWorkOrWithoutAPeer() {
        result.turns().put(Tool.FRANZ_GO, turns(MESSAGES, 275, 0.3));
        assertThat(wire(SMALL)).isEqualTo(Verdict.UNCLEAR);

        result.batches().put(Tool.BARE, new StoredBatches(20, 90_000, 10 << 20));
        assertThat(wire(SMALL)).isEqualTo(Verdict.UNLIKE);

        assertThat(wire(FIXED)).isEqualTo(Verdict.MET);
        result.turns().put(Tool.WIRE, turns(MESSAGES * 9 / 10, 40, 0));
        assertThat(wire(FIXED)).isEqualTo(Verdict.UNLIKE);

        result.turns().remove(Tool.LIBRDKAFKA);
        assertThat(wire(SMALL)).isEqualTo(Verdict.INCOMPLETE);
    }

    @Test
    void theIntervalHoldsTheTruthAsOftenAsItSays() {
        long held = IntStream.range(0, 1000)
                .mapToObj(trial -> CostRatio.of(turns(MESSAGES, 300, 0.15), turns(MESSAGES, 100, 0.15))
                        .orElseThrow())
                .filter(ratio -> ratio.low() <= 3 && 3 <= ratio.high())
                .count();
        assertThat(held).isBetween(930L, 970L);
    }

    private Verdict wire(CostCase load) {
        return CostTarget.ofWire(load).verdict(result);
    }

    private List<Turn> turns(long messages, int nanosEach, double noise) {
        return IntStream.range(0, 20)
                .mapToObj(round -> new Turn(
                        messages, Math.round(messages * nanosEach * Math.exp(noise * random.nextGaussian())), 0, 1))
                .toList();
    }
}
