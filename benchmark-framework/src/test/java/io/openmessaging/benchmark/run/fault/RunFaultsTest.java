package io.openmessaging.benchmark.run.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.openmessaging.benchmark.check.objective.RunJudge;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.planted.PlantedDriver;
import io.openmessaging.benchmark.planted.PlantedWatch;
import io.openmessaging.benchmark.planted.WatchedDriver;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.result.fault.FaultRecord;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultReport;
import io.openmessaging.benchmark.spi.fault.Proof;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunFaultsTest {
    private static final long MILLI = 1_000_000;

    private final AtomicInteger undone = new AtomicInteger();
    private final Map<Long, Runnable> changes = new HashMap<>();
    private Lab lab;
    private PlantedWatch watch;

    @BeforeEach
    void open(@TempDir Path folder) {
        lab = new Lab(folder);
        lab.driver = WatchedDriver.class;
        lab.probes = false;
        watch = lab.system.watch;
    }

    @AfterEach
    void close() {
        lab.close();
    }

    @Test
    void aCommandIsProvedByEventsAndLastsUntilTheSystemHasSettled() throws Exception {
        command("at: 2s", () -> {
            watch.tell(SystemEvent.ofServer(SystemEvent.Kind.SERVER_LEFT, "server 2"));
            watch.replicated = false;
        });
        atSecond(6, () -> watch.replicated = true);
        RunResult result = run("testDuration: 15s");

        assertThat(result.faults().get(0).proof()).isEqualTo(Proof.happened("server 2 left"));
        assertThat(Lab.check(result, "faults").verdict()).isEqualTo(Check.Verdict.PASS);
        assertThat(Lab.phase(result, "command").startSeconds()).isEqualTo(2);
        assertThat(Lab.phase(result, "command").endSeconds()).isBetween(7.0, 9.0);
        assertThat(result.events()).extracting(SystemEvent::seconds).containsExactly(2.0);
        assertThat(RunFiles.read(lab.folder.resolve(RunFiles.RESULT)).faults()).isEqualTo(result.faults());
        assertThat(undone).hasValue(1);
    }

    @Test
    void aCommandThatDoesNothingFailsTheCheckDespiteAHiccup() throws Exception {
        lab.system.stallFromSeconds = 4;
        lab.system.stallUntilSeconds = 5.5;
        command("at: 4s", () -> {});
        RunResult result = run();

        assertThat(Lab.check(result, "faults").verdict()).isEqualTo(Check.Verdict.FAIL);
        assertThat(Lab.check(result, "faults").detail()).contains("'command' had no effect");
        assertThat(Lab.phase(result, "command").seconds()).isBetween(1.0, 4.0);
    }

    @Test
    void withoutAWatchAQuietCommandCannotBeTold() throws Exception {
        lab.driver = PlantedDriver.class;
        command("at: 4s", () -> {});

        assertThat(Lab.check(run(), "faults").verdict()).isEqualTo(Check.Verdict.UNKNOWN);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatOnlyTheClientsSeeProvesACommand(boolean errors) throws Exception {
        lab.system.rejects = number -> errors && number == 90;
        lab.system.latencyNanos = number -> !errors && number > 80 && number <= 160 ? 40 * MILLI : MILLI;
        command("at: 4s, for: 4s", () -> {});
        RunResult result = run();

        assertThat(result.faults().get(0).proof().verdict()).isEqualTo(Proof.Verdict.HAPPENED);
        assertThat(Lab.phase(result, "command").seconds()).isEqualTo(4);
        assertThat(Lab.check(result, "errors").verdict()).isNotEqualTo(Check.Verdict.FAIL);
    }

    @Test
    void aCommandCannotClaimWhatAnotherFaultDid() throws Exception {
        command("at: 2s, for: 5s", () -> {});
        RunResult result = run("faults: [{type: planted-move, at: 4s}]");

        assertThat(result.faults())
                .extracting(FaultRecord::name, fault -> fault.proof().verdict())
                .containsExactly(
                        tuple("command", Proof.Verdict.UNKNOWN), tuple("planted-move", Proof.Verdict.HAPPENED));
    }

    @Test
    void anUndoIsOnDiskBeforeItsCommandAndRunsOnceThoughThatFails() throws Exception {
        List<FaultRecord> saved = new CopyOnWriteArrayList<>();
        command("at: 1s, for: 2s", () -> {
            saved.addAll(RunFiles.notUndone(lab.folder.resolve(RunFiles.RESULT)));
            throw new IOException("no such server");
        });
        RunResult result = run();

        assertThat(saved).extracting(FaultRecord::undo).containsExactly("start it");
        assertThat(result.failure()).contains("command failed", "no such server");
        assertThat(undone).hasValue(1);
        assertThat(RunFiles.notUndone(lab.folder.resolve(RunFiles.RESULT))).isEmpty();
    }

    @Test
    void anInterruptStopsADriversActionAndUndoesEverything() throws Exception {
        watch.moveMayEnd = new CountDownLatch(1);
        command("before: true", () -> watch.tell(SystemEvent.ofServer(SystemEvent.Kind.SERVER_LEFT, "server 2")));
        atSecond(3, () -> Thread.currentThread().interrupt());
        RunResult result = run("faults: [{type: planted-move, at: 1s}]");

        assertThat(result.status()).isEqualTo(Status.INTERRUPTED);
        assertThat(watch.steps).containsExactly("move", "unthrottle");
        assertThat(undone).hasValue(1);
        assertThat(result.events()).hasSize(1);
        assertThat(result.faults())
                .extracting(fault -> fault.proof().verdict(), FaultRecord::undo)
                .containsExactly(tuple(Proof.Verdict.HAPPENED, null), tuple(Proof.Verdict.UNKNOWN, null));
    }

    @Test
    void aDriversFaultsEndByThemselvesWithTheirFactsAndFigures() throws Exception {
        RunResult result = run("faults: [{type: planted-move, at: 6s}, {type: planted-move, at: 1s}]");

        assertThat(result.faults()).extracting(FaultRecord::name).containsExactly("planted-move", "planted-move 2");
        assertThat(result.faults().get(1).facts()).containsEntry("to", "server 2");
        assertThat(Lab.phase(result, "planted-move 2").summary()).containsEntry("moved.bytes", 4096.0);
        assertThat(Lab.phase(result, "planted-move").endSeconds()).isLessThan(6);
    }

    @Test
    void aFaultThatOutlastsTheLoadIsAwaitedAndWarnedOf() throws Exception {
        watch.moveMayEnd = new CountDownLatch(1);
        lab.listener = new RunListener() {
            @Override
            public void settling(Interval interval) {
                watch.moveMayEnd.countDown();
            }
        };
        RunResult result = run(
                "testDuration: 2s",
                "faults: [{type: planted-move, at: 1s}]",
                "objectives: [totals.lost = 0, faults.lost = 0, endToEnd.maxMs < 500, recovery.seconds < 5]");

        assertThat(RunJudge.of(result)).extracting(Judgement::verdict).containsOnly(Judgement.Verdict.UNKNOWN);
        assertThat(Lab.phase(result, "planted-move").summary()).containsKey("faults.lost.atLeast");

        assertThat(Lab.check(result, "faults").verdict()).isEqualTo(Check.Verdict.WARN);
    }

    @Test
    void aFaultWhoseEndTheLoadNeverSawIsUnfinished() throws Exception {
        assertThat(run("faults: [{type: consumer-pause, at: 8s, for: 1m}]").faults())
                .allMatch(FaultRecord::outlastedLoad);
    }

    @ParameterizedTest
    @CsvSource({"true, 3, true", "true, 99, false", "false, 3, true"})
    void aRolloutThatGoesOnAfterItsCommandHasExitedIsUnfinished(boolean degraded, int nextAt, boolean unfinished)
            throws Exception {
        command("at: 2s", () -> {
            tell(SystemEvent.Kind.SERVER_LEFT);
            watch.replicated = !degraded;
        });
        atSecond(nextAt, () -> tell(SystemEvent.Kind.SERVER_JOINED));
        atSecond(nextAt + 5, () -> tell(SystemEvent.Kind.SERVER_LEFT));

        assertThat(run().faults().get(0).outlastedLoad()).isEqualTo(unfinished);
    }

    @Test
    void aCommandOwnsTheTroubleOfAServerThatLeavesAfterItHasExited() throws Exception {
        lab.system.stallFromSeconds = 12;
        lab.system.stallUntilSeconds = 15;
        command("at: 2s", () -> {});
        atSecond(12, () -> tell(SystemEvent.Kind.SERVER_LEFT));
        atSecond(15, () -> tell(SystemEvent.Kind.SERVER_JOINED));

        RunResult result = run("testDuration: 20s");

        assertThat(Lab.check(result, "faults").verdict()).isEqualTo(Check.Verdict.PASS);
        assertThat(result.summary().get("recovery.seconds")).isBetween(2.9, 4.1);
    }

    @Test
    void aCommandIsNotProvedByWhatHappensAnyway() throws Exception {
        command("at: 4s", () -> {});
        atSecond(2, () -> tell(SystemEvent.Kind.REPLICA_FELL_BEHIND));
        atSecond(6, () -> tell(SystemEvent.Kind.REPLICA_FELL_BEHIND));

        RunResult result = run("objectives: [totals.lost = 0]");

        assertThat(result.faults().get(0).proof().verdict()).isEqualTo(Proof.Verdict.UNKNOWN);
        assertThat(RunJudge.of(result).get(0).verdict()).isEqualTo(Judgement.Verdict.UNKNOWN);
    }

    @Test
    void aCommandIsNotProvedByTheReturnFromAnEarlierFault() throws Exception {
        command("at: 5s", () -> {});
        atSecond(2, () -> tell(SystemEvent.Kind.SERVER_LEFT));
        atSecond(7, () -> tell(SystemEvent.Kind.SERVER_JOINED));

        RunResult result = run("faults: [{type: consumer-pause, at: 1s, for: 2s}]");

        assertThat(result.faults().get(1).proof().verdict()).isEqualTo(Proof.Verdict.UNKNOWN);
    }

    @Test
    void aFaultWhoseTimeNeverCameFails() throws Exception {
        RunResult result = run("testDuration: 0s", "messageCount: 20", "faults: [{type: planted-move, at: 1m}]");

        assertThat(Lab.check(result, "faults").verdict()).isEqualTo(Check.Verdict.FAIL);
    }

    @Test
    void aPauseHoldsOnlyItsOwnGroupInItsOwnStream() throws Exception {
        lab.workers = 4;
        RunResult result = run("""
                streams:
                  a: {messageSize: 100, producerRate: 10, groups: {x: {consumers: 2}, y: {consumers: 1}}}
                  b: {messageSize: 100, producerRate: 10, groups: {x: {consumers: 1}}}
                """, "faults: [{type: consumer-pause, group: a/x, at: 2s, for: 5s}]");

        assertThat(result.faults().get(0).proof().verdict()).isEqualTo(Proof.Verdict.HAPPENED);
        assertThat(result.summary().get("endToEnd.maxMs@a/x")).isBetween(4800.0, 5100.0);
        assertThat(result.summary().get("endToEnd.maxMs@a/y")).isLessThan(10);
        assertThat(result.summary().get("endToEnd.maxMs@b/x")).isLessThan(10);
        assertThat(Lab.check(result, "delivery").verdict()).isEqualTo(Check.Verdict.PASS);
    }

    @Test
    void aConsumerThatGoesOnReceivingWasNotPaused() throws Exception {
        watch.ignoresPauses = true;
        RunResult result = run("faults: [{type: consumer-pause, at: 2s, for: 3s}]");

        assertThat(Lab.check(result, "faults").verdict()).isEqualTo(Check.Verdict.FAIL);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void membersRestartInTurnAcrossWorkersAndMustBeSeenTo(boolean seen) throws Exception {
        lab.workers = 4;
        watch.blind = !seen;
        RunResult result = run("consumerPerSubscription: 3", "faults: [{type: consumer-restart, at: 2s}]");

        assertThat(watch.steps).containsExactly("stop 0", "start 0", "stop 1", "start 1", "stop 2", "start 2");
        assertThat(Lab.check(result, "faults").verdict()).isEqualTo(seen ? Check.Verdict.PASS : Check.Verdict.FAIL);
        assertThat(result.totals().received()).isEqualTo(200);
        assertThat(lab.system.openClients).hasValue(0);
    }

    private RunResult run(String... keys) throws InterruptedException {
        return lab.run(
                Stream.concat(Stream.of("producerRate: 20"), Stream.of(keys)).toArray(String[]::new));
    }

    private void tell(SystemEvent.Kind kind) {
        watch.tell(SystemEvent.ofServer(kind, "server 2"));
    }

    private void atSecond(int second, Runnable change) {
        changes.put((long) second, change);
        lab.listener = new RunListener() {
            @Override
            public void interval(Interval interval, double progress) {
                changes.getOrDefault(interval.index() + 1, () -> {}).run();
            }
        };
    }

    private void command(String keys, Effect effect) {
        lab.commands =
                List.of(new GivenFault(Fault.of(Settings.parse("{type: command, " + keys + "}")), new FaultAction() {
                    @Override
                    public Optional<String> undoCommand() {
                        return Optional.of("start it");
                    }

                    @Override
                    public void begin() {
                        try {
                            effect.apply();
                        } catch (IOException e) {
                            throw new UncheckedIOException(e);
                        }
                    }

                    @Override
                    public void end() {
                        undone.incrementAndGet();
                    }

                    @Override
                    public FaultReport report(List<SystemEvent> seen) {
                        return FaultReport.of(Proof.unknown("it has run"));
                    }
                }));
    }

    private interface Effect {
        void apply() throws IOException;
    }
}
