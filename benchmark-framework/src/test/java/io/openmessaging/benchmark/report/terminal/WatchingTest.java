package io.openmessaging.benchmark.report.terminal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.report.live.LiveState;
import io.openmessaging.benchmark.report.live.Moment;
import io.openmessaging.benchmark.report.live.ObjectiveState;
import io.openmessaging.benchmark.report.live.StudyWatch;
import io.openmessaging.benchmark.report.live.Track;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Sample;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.study.Hooks;
import io.openmessaging.benchmark.study.PlannedRun;
import io.openmessaging.benchmark.study.execution.StudyStanding;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

class WatchingTest {
    private static final String[] KEYS = {
        "producerRate: 100",
        "warmupDuration: 2s",
        "testDuration: 20s",
        "rateSchedule: [{at: 10s, rate: 300, ramp: true}]",
        "objectives: [endToEnd.p99Ms < 50, totals.lost = 0]"
    };
    private static final List<LiveState> STATES = new ArrayList<>();
    private static RunResult result;

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final PrintStream out = new PrintStream(printed, true, StandardCharsets.UTF_8);

    @BeforeAll
    static void watchARun(@TempDir Path folder) throws Exception {
        StudyWatch watch = watching(STATES::add);
        try (Lab lab = new Lab(folder)) {
            lab.probes = false;
            lab.system.latencyNanos = number -> 80_000_000;
            lab.listener = watch;
            result = lab.run(KEYS);
        }
    }

    @Test
    void aLatencyThatHidesABlockedSenderIsNotCalledEndToEnd(@TempDir Path folder) throws Exception {
        List<LiveState> states = new ArrayList<>();
        try (Lab lab = new Lab(folder)) {
            lab.probes = false;
            lab.listener = watching(states::add);
            lab.run("stampMessages: false", "testDuration: 2s");
        }

        assertThat(new Dashboard(states.get(states.size() - 1)).plainLine())
                .contains("timestamp p99")
                .doesNotContain("end-to-end");
    }

    /** The first of two runs, of which the second takes a minute. */
    private static StudyWatch watching(Consumer<LiveState> views) {
        StudyWatch watch = new StudyWatch(views);
        PlannedRun run = new PlannedRun(Lab.spec(Settings.EMPTY, KEYS), Hooks.NONE, Map.of());
        watch.starting(new StudyStanding(run, 2, List.of(), Duration.ofMinutes(1), true));
        return watch;
    }

    private static LiveState at(int second) {
        return STATES.stream()
                .filter(state -> state.moments().size() == second)
                .findFirst()
                .orElseThrow();
    }

    private String text() {
        return printed.toString(StandardCharsets.UTF_8);
    }

    @Test
    void theTargetFollowsARampAndTheTimeLeftIsTheStudys() {
        List<String> lines = new Dashboard(at(7)).lines(79, true);

        assertThat(lines.get(0)).isEqualTo("ramp 1 [#####.....] 50%, about 75 s left");
        assertThat(lines.get(1)).matches("publish +18\\d of 190 msg/s +[\u2581-\u2588]{7}");
        assertThat(lines).anyMatch(line -> line.matches("end-to-end p99 +8\\d\\.\\d ms +\u2588{7}"));
        assertThat(at(1).left()).isEqualTo("at least 81 s left");
    }

    @Test
    void anObjectiveHasAStateAndNoVerdict() {
        assertThat(at(1).objectives()).extracting(ObjectiveState::state).containsOnly("not measured yet");
        List<LiveState> states = new ArrayList<>();
        StudyWatch watch = watching(states::add);
        watch.checkpoint(result);
        watch.step("on");

        assertThat(states.get(states.size() - 1).objectives())
                .extracting(ObjectiveState::state)
                .satisfiesExactly(
                        state -> assertThat(state).matches("8\\d\\.\\d, outside so far in step 2"),
                        state -> assertThat(state).isEqualTo("known when the run ends"));
    }

    @ParameterizedTest
    @ValueSource(ints = {32, 45, 60, 200})
    void theFiguresFitANarrowWindowWhole(int width) {
        assertThat(new Dashboard(at(20)).lines(width, false))
                .allMatch(line -> line.length() <= width && line.matches("[ -~]*"))
                .anyMatch(line -> line.contains("of 300 msg/s"))
                .anyMatch(line -> line.contains("about 62 s left"));
    }

    @Test
    void logLinesScrollAboveTheStatusWhichIsErasedAtTheEnd() {
        Logging.start(out, true);
        Terminal terminal = new Terminal(out, true);
        terminal.show(at(7));
        LoggerFactory.getLogger(Logging.GENERATOR).info("a line");
        terminal.runEnded(result);

        assertThat(text())
                .containsPattern(
                        "\r\033\\[J[\\d:.]+ .* - a line\n\033\\[\\?7l\nramp 1(.*\n){7}.*\033\\[8A\r\r\033\\[J$");
    }

    @Test
    void aPipeGetsAPlainLineNowAndThen() {
        STATES.forEach(new Terminal(out, false)::show);

        assertThat(text()).matches("(Now: [ -~]*\n){2}").contains("Now: step 2 (80%) | publish 300 of 300 msg/s | ");
    }

    @Test
    void sixHoursTakeNoMoreRoomThanTenMinutesAndKeepTheirWorstSecond() {
        AtomicReference<LiveState> latest = new AtomicReference<>();
        StudyWatch watch = watching(latest::set);
        watch.phaseStarted(PhaseKind.MEASURE, Duration.ofHours(6));
        Interval interval = new Interval(0, Map.of(), new Metrics());
        for (int second = 0; second < 6 * 3600; second++) {
            Map<String, Double> figures =
                    Map.of("publish.rate", second % 2 * 200.0, "publish.p99Ms", second == 1234 ? 900.0 : 1);
            watch.sampled(new Sample(second, 1, "measure", figures));
            watch.interval(interval, Double.NaN);
        }

        List<Moment> moments = latest.get().moments();
        assertThat(moments).hasSizeBetween(300, 480);
        assertThat(moments.get(0).get(Track.RATE).orElseThrow()).isCloseTo(100, within(1e-6));
        assertThat(moments)
                .filteredOn(moment -> moment.get(Track.LATENCY).orElseThrow() == 900)
                .singleElement()
                .satisfies(moment -> assertThat(moment.to()).isBetween(1235.0, 1235.0 + 128));
    }
}
