package io.openmessaging.benchmark.run;

import static io.openmessaging.benchmark.spi.Check.Verdict.WARN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.openmessaging.benchmark.check.OwnDelay;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.metrics.Snapshot;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.run.fleet.Workers;
import io.openmessaging.benchmark.spi.BatchProducer;
import io.openmessaging.benchmark.worker.Command;
import io.openmessaging.benchmark.worker.LocalWorker;
import io.openmessaging.benchmark.worker.RunCommand;
import io.openmessaging.benchmark.worker.Worker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A worker is stopped three times for 250 ms in 15 s, which is 5% of the time, and makes a p99 of 200 ms. */
class OwnPausesTest extends LabTest {
    private static final long PAUSE = 250 * MILLI;
    private static final long EVERY = 5000 * MILLI;
    private static final long FIRST = 2400 * MILLI + 1;

    private volatile long originNanos = Long.MAX_VALUE / 2;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPauseIsChargedToEveryMessageThatFellDueInIt(boolean batches) throws Exception {
        lab.system.batching = batches ? new BatchProducer.Batching(1000, Duration.ofMillis(4)) : null;
        RunResult result = run(List.of(new PausingWorker("local", true)));

        Map<String, Double> summary = result.summary();
        assertThat(summary.get("generator.wakeDelay.count")).isEqualTo(3000);
        assertThat(summary.get("generator.wakeDelay.p50Ms")).isZero();
        assertThat(summary.get("generator.wakeDelay.p99Ms")).isCloseTo(200, within(10.0));
        assertThat(summary.get("publish.p99Ms")).isCloseTo(200, within(10.0));
        assertCheck(result, "generator", WARN, "paused or woke late", "p99Ms");
        assertThat(OwnDelay.in("publish.p50Ms", summary)).isEmpty();
    }

    @Test
    void aPauseThatFindsTheSenderInTheDriverIsNamedToo() throws Exception {
        lab.system.latencyNanos = number -> {
            lab.clock.spinUntil(endOfPause(lab.clock.nanoTime() + 5 * MILLI, lab.clock.nanoTime()));
            return 0;
        };
        RunResult result = run(List.of(new PausingWorker("local", true)));

        assertThat(result.summary().get("generator.wakeDelay.maxMs")).isZero();
        assertThat(result.summary().get("generator.pause.p99Ms")).isCloseTo(195, within(15.0));
        assertCheck(result, "generator", WARN, "paused or woke late");
    }

    @Test
    void aPauseOfAWorkerThatOnlyConsumesIsNamed() throws Exception {
        // The planted system delivers as it acknowledges, so this stands for consumers that are not running.
        lab.system.latencyNanos = number -> endOfPause(lab.clock.nanoTime()) - lab.clock.nanoTime();
        RunResult result = run(List.of(new PausingWorker("sends", false), new PausingWorker("reads", true)));

        assertThat(result.summary().get("lateness.maxMs")).isZero();
        assertThat(OwnDelay.in("endToEnd.p99Ms", result.summary())).isPresent();
        assertCheck(result, "generator", WARN, "paused or woke late");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void backPressureIsNotOurs(boolean blocksSender) throws Exception {
        lab.system.blocksSender = blocksSender;
        lab.system.stallFromSeconds = 4;
        lab.system.stallUntilSeconds = 5;
        RunResult result = lab.run("producerRate: 200", "maxInFlight: 1");

        assertThat(result.summary().get("lateness.p99Ms")).isGreaterThan(800);
        assertThat(result.summary().get("generator.wakeDelay.maxMs")).isZero();
        assertThat(result.summary().get("generator.pause.maxMs")).isZero();
        assertThat(Lab.check(result, "generator").detail()).doesNotContain("woke late");
    }

    private RunResult run(List<Worker> workers) throws InterruptedException {
        return new Runner(lab.clock, Workers.split(workers, false), lab.listener)
                .run(
                        Lab.spec(
                                lab.system.driverFile(),
                                "producerRate: 200",
                                "testDuration: 15s",
                                "warmupDuration: 0s"),
                        lab.folder,
                        List.of());
    }

    private long endOfPause(long nanos) {
        return endOfPause(nanos, nanos);
    }

    private long endOfPause(long nanos, long outsideOne) {
        long since = nanos - originNanos - FIRST;
        return since >= 0 && since % EVERY < PAUSE ? nanos - since % EVERY + PAUSE : outsideOne;
    }

    /** Is its own clock, on which no thread wakes during a pause. */
    private final class PausingWorker implements Worker, Clock {
        private final Worker station;
        private volatile long intervalNanos;

        PausingWorker(String name, boolean pauses) {
            station = new LocalWorker(name, pauses ? this : lab.clock);
        }

        @Override
        public String name() {
            return station.name();
        }

        @Override
        public <R> R execute(Command<R> command) throws InterruptedException {
            if (command instanceof RunCommand.Start start) {
                originNanos = start.originNanos();
                intervalNanos = start.intervalNanos();
            }
            return station.execute(command);
        }

        @Override
        public Snapshot snapshot(long index) throws InterruptedException {
            lab.clock.advanceTo(originNanos + (index + 1) * intervalNanos);
            return station.snapshot(index);
        }

        @Override
        public long nanoTime() {
            return lab.clock.nanoTime();
        }

        @Override
        public void parkUntil(long deadlineNanos) {
            lab.clock.parkUntil(deadlineNanos);
            lab.clock.spinUntil(endOfPause(nanoTime()));
        }

        @Override
        public void spinUntil(long deadlineNanos) {
            lab.clock.spinUntil(endOfPause(deadlineNanos));
        }

        @Override
        public void wake(Thread thread) {
            lab.clock.wake(thread);
        }
    }
}
