package io.openmessaging.benchmark.report;

import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.run.RunListener;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Tells several listeners of each event, in the order given. */
public final class Listeners implements RunListener {
    private final List<RunListener> all;

    private Listeners(List<RunListener> all) {
        this.all = all;
    }

    public static RunListener of(RunListener... listeners) {
        return new Listeners(List.of(listeners));
    }

    @Override
    public void runStarted(RunSpec spec, Path folder) {
        all.forEach(listener -> listener.runStarted(spec, folder));
    }

    @Override
    public void step(String description) {
        all.forEach(listener -> listener.step(description));
    }

    @Override
    public void created(String what, int count, Duration took) {
        all.forEach(listener -> listener.created(what, count, took));
    }

    @Override
    public void ready(long sent, long received) {
        all.forEach(listener -> listener.ready(sent, received));
    }

    @Override
    public void phaseStarted(PhaseKind kind, Duration planned) {
        all.forEach(listener -> listener.phaseStarted(kind, planned));
    }

    @Override
    public void interval(Interval interval, double progress) {
        all.forEach(listener -> listener.interval(interval, progress));
    }

    @Override
    public void settling(Interval interval) {
        all.forEach(listener -> listener.settling(interval));
    }

    @Override
    public void phaseEnded(Phase phase) {
        all.forEach(listener -> listener.phaseEnded(phase));
    }

    @Override
    public void runEnded(RunResult result) {
        all.forEach(listener -> listener.runEnded(result));
    }

    @Override
    public void notice(String message) {
        all.forEach(listener -> listener.notice(message));
    }

    @Override
    public void warning(String message) {
        all.forEach(listener -> listener.warning(message));
    }
}
