package io.openmessaging.benchmark.run.steer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.Sides;
import io.openmessaging.benchmark.check.objective.RunJudge;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.workload.WorkloadFile;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.planted.FaultyDriver;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.planted.PlantedDriver;
import io.openmessaging.benchmark.report.terminal.Listeners;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Sample;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Preflight;
import io.openmessaging.benchmark.spi.Settings;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SteeringTest {
    private static final String STREAMS = "streams: {orders: {producerRate: 100, messageSize: 100},"
            + " clicks: {producerRate: 400, messageSize: 100}, audit: {producerRate: 20, messageSize: 100}}";

    @TempDir
    Path folder;

    private final List<SteerSocket.Reply> replies = new ArrayList<>();
    private Consumer<Lab> prepare = lab -> {};

    /** By the second of the run in which it is typed: keys with spaces between them, or nothing for the end. */
    private RunResult steer(Map<Integer, String> typed, String... keys) throws InterruptedException {
        SteerRequests requests = new SteerRequests(notice -> {});
        List<CompletableFuture<SteerSocket.Reply>> asked = new ArrayList<>();
        RunListener typist = new RunListener() {
            @Override
            public void sampled(Sample sample) {
                String words = typed.get((int) sample.start());
                if (words != null) {
                    asked.add(requests.submit(new SteerSocket.Request(
                            words.isEmpty() ? List.of() : List.of(words.split(" ")), words.isEmpty())));
                }
            }
        };
        try (Lab lab = new Lab(folder)) {
            lab.workers = 2;
            lab.probes = false;
            lab.listener = Listeners.of(typist, requests);
            prepare.accept(lab);
            RunResult result = lab.run(keys);
            asked.forEach(reply -> replies.add(reply.join()));
            return result;
        }
    }

    /** From its command alone, read by the rules of a file. */
    private RunResult repeat(RunResult steered, String... keys) throws InterruptedException, IOException {
        List<String> command = steered.spec().command();
        List<Assignment> overrides = new ArrayList<>();
        for (int i = 0; i < command.size(); i += 2) {
            overrides.add(Assignment.parse(command.get(i), command.get(i + 1)));
        }
        Files.writeString(
                folder.resolve("w.yaml"),
                Lab.spec(Settings.EMPTY, keys)
                        .workload()
                        .with("subscriptionsPerTopic", 1)
                        .with("warmupDuration", 0)
                        .toYaml());
        Problems problems = new Problems();
        Optional<Workload> resolved =
                WorkloadFile.read(InputFile.locate("w.yaml", folder)).resolve(overrides, problems);
        problems.throwErrors();
        return steer(Map.of(), resolved.orElseThrow().keys().toYaml());
    }

    private static List<List<Double>> stretches(RunResult run) {
        return run.measuredPhases().stream()
                .map(phase -> List.of(phase.seconds(), (double) Math.round(phase.targetRate())))
                .toList();
    }

    private static void assertEachPhaseKeptItsTarget(RunResult run) {
        assertThat(run.measuredPhases())
                .allSatisfy(phase -> assertThat(phase.amount(Names.PUBLISH_RATE))
                        .isCloseTo(phase.targetRate(), within(2 + 0.01 * phase.targetRate())));
        assertThat(run.totals().received()).isEqualTo(run.totals().sent()).isPositive();
    }

    @Test
    void eachChangeIsAPhaseAndTheSavedCommandRepeatsThemAll() throws Exception {
        RunResult run = steer(Map.of(1, "producerRate=1500", 4, "scale=0.5", 7, ""), "testDuration: 1h");

        assertThat(replies).allMatch(SteerSocket.Reply::done);
        assertThat(stretches(run)).containsExactly(List.of(3.0, 500.0), List.of(3.0, 1500.0), List.of(3.0, 750.0));
        assertEachPhaseKeptItsTarget(run);
        assertThat(run.completed()).isTrue();
        assertThat(run.checks()).noneMatch(check -> check.verdict() == Check.Verdict.FAIL);
        assertThat(RunFiles.read(folder.resolve(RunFiles.RESULT)).spec().wasSteered())
                .isTrue();
        RunResult again = repeat(run, "testDuration: 1h");
        assertThat(stretches(again)).isEqualTo(stretches(run));
        assertThat(again.totals().sent()).isEqualTo(run.totals().sent());
        assertThat(again.spec().wasSteered()).isFalse();
    }

    @Test
    void oneStreamChangesAloneAndIsCheckedAgainstItsOwnTarget() throws Exception {
        RunResult run = steer(Map.of(1, "streams.orders.producerRate=300", 5, "scale=2"), STREAMS);

        for (RunResult each : List.of(run, repeat(run, STREAMS))) {
            assertThat(stretches(each.streams().get("orders")))
                    .containsExactly(List.of(3.0, 100.0), List.of(4.0, 300.0), List.of(3.0, 600.0));
            assertThat(stretches(each.streams().get("clicks")))
                    .containsExactly(List.of(3.0, 400.0), List.of(4.0, 400.0), List.of(3.0, 800.0));
            each.streams().values().forEach(SteeringTest::assertEachPhaseKeptItsTarget);
            assertThat(Lab.check(each, "rate").verdict()).isEqualTo(Check.Verdict.PASS);
        }
    }

    @Test
    void aChangeCutsARampShortAndReplacesTheRestOfTheSchedule() throws Exception {
        String[] keys = {"scale: 2", "rateSchedule: [{at: 8s, rate: 900, ramp: true}, {at: 9s, rate: 10}]"};
        RunResult run = steer(Map.of(2, "producerRate=100"), keys);

        assertThat(stretches(run)).containsExactly(List.of(4.0, 1200.0), List.of(6.0, 200.0));
        assertEachPhaseKeptItsTarget(run);
        assertThat(stretches(repeat(run, keys))).isEqualTo(stretches(run));
    }

    @Test
    void burstsKeepTheirBeatThroughAChange() throws Exception {
        String bursts = "bursts: {every: 5s, for: 1s, times: 6}";
        RunResult run = steer(Map.of(1, "producerRate=200"), bursts);

        assertThat(run.timeline().between(Names.PUBLISH_RATE, 3, 7))
                .containsExactly(new double[] {100, 100, 600, 100}, within(3.0));
        assertThat(repeat(run, bursts).totals().sent()).isCloseTo(run.totals().sent(), within(2L));
    }

    @Test
    void aFirstPhaseThatFellBehindIsNotHiddenByTheSecond() throws Exception {
        prepare = lab -> lab.system.capacity = second -> 400;
        RunResult run = steer(Map.of(4, "producerRate=100"), "testDuration: 14s");

        assertThat(Lab.check(run, "rate").detail()).startsWith("in measure, saturated");
    }

    @Test
    void aRunIsNotEndedBeforeItsFaultAndALowerRateAfterItIsNoTrouble() throws Exception {
        prepare = lab -> lab.driver = FaultyDriver.class;
        RunResult run = steer(
                Map.of(0, "", 5, "producerRate=50"),
                "testDuration: 14s",
                "faults: [{type: broker-kill, at: 4s, for: 2s}]");

        assertThat(replies.get(0).text()).contains("a fault is still to come");
        assertThat(run.summary()).containsEntry(Names.RECOVERY, 0.0);
    }

    @Test
    void aRateThatAStallWouldNotLeaveHeapForIsRefused() throws Exception {
        prepare = lab -> lab.driver = HeapPerMessage.class;
        RunResult run =
                steer(Map.of(0, "producerRate=9000000", 1, "producerRate=2"), "producerRate: 1", "testDuration: 4s");

        assertThat(replies.get(0).text()).contains("needs a heap of");
        assertThat(stretches(run)).containsExactly(List.of(3.0, 1.0), List.of(1.0, 2.0));
    }

    public static final class HeapPerMessage extends PlantedDriver implements Preflight {
        @Override
        public List<Check> preflight(Settings file, Demand demand) {
            return List.of();
        }

        @Override
        public long heapBytes(Settings file, Demand demand) {
            return demand.stalledMessages() << 16;
        }
    }

    @Test
    void badValuesAreRefusedAndLeaveTheRunAsPlanned() throws Exception {
        List<String> bad = List.of(
                "producerRate=fast",
                "producerRate=0",
                "producerRate=-5",
                "producerRate=max",
                "producerRate=",
                "scale=search",
                "scale=0",
                "producerRate=9000000 scale=2",
                "messageSize=5",
                "producerRate",
                "producerRate=700 topics=2",
                "streams.orders.producerRate=5");
        Map<Integer, String> typed = new HashMap<>(Map.of(bad.size() + 1, "producerRate=700"));
        bad.forEach(words -> typed.put(bad.indexOf(words), words));
        RunResult run = steer(typed, "producerRate: 50", "testDuration: " + (bad.size() + 2) + "s");

        assertThat(replies).hasSize(bad.size() + 1).noneMatch(SteerSocket.Reply::done);
        assertThat(replies.get(bad.size()).text()).contains("about to end");
        assertThat(run.completedAsPlanned()).isTrue();
        assertThat(stretches(run)).containsExactly(List.of(bad.size() + 2.0, 50.0));
    }

    @ParameterizedTest
    @CsvSource({"warmupDuration: 3s, warming up", "messageCount: 1500, a count", "consumerBacklogSize: 100000, backlog"
    })
    void aRunWithoutAMeasuredTimeUnderWaySaysWhy(String key, String why) throws Exception {
        assertThat(steer(Map.of(0, ""), key, "testDuration: 4s").completedAsPlanned())
                .isTrue();
        assertThat(replies.get(0).text()).contains(why);
    }

    @Test
    void aSteeredRunIsPooledWithNoneAndSettlesNoObjective() throws Exception {
        String[] keys = {"objectives: [publish.p50Ms < 1000]", "testDuration: 4s"};
        RunResult steered = steer(Map.of(0, ""), keys);
        RunResult same = steer(Map.of(), keys[0], "testDuration: 2s");

        assertThat(steered.spec().workload()).isEqualTo(same.spec().workload());
        Findings findings = Findings.of(List.of(steered, same), List.of(Sides.BY_DRIVER), Optional.empty());
        assertThat(findings.sides()).hasSize(2);
        assertThat(findings.comparisons()).isEmpty();
        assertThat(RunJudge.of(same).get(0).verdict()).isEqualTo(Judgement.Verdict.MET);
        assertThat(RunJudge.of(steered).get(0).verdict()).isEqualTo(Judgement.Verdict.UNKNOWN);
    }

    @Test
    void anotherUserIsRefusedByWhatTheKernelSaysOfThem() throws Exception {
        UserPrincipal other =
                folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("54321");
        try (SteerSocket socket = new SteerSocket(folder);
                ServerSocketChannel server =
                        ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(socket.address());
                SocketChannel client = SocketChannel.open(socket.address());
                SocketChannel accepted = server.accept()) {
            SteerSocket.write(client, new SteerSocket.Request(List.of(), true));
            SteerServer.serve(accepted, other, new SteerRequests(notice -> {}));

            assertThat(SteerSocket.read(client, SteerSocket.Reply.class).text()).contains("only the user who started");
        }
    }
}
