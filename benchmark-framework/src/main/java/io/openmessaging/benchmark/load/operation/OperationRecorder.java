package io.openmessaging.benchmark.load.operation;

import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.operation.Operation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** The measurements of one worker's operations. One lock covers all, so that every interval agrees with itself. */
final class OperationRecorder implements MetricSink {
    private Metrics metrics = new Metrics();
    private final Map<String, Metric> declared = new LinkedHashMap<>();
    private boolean delivers;

    /** One operation's measurements, held back until it has succeeded. */
    final class Pending implements Operation.Turn {
        private final int lane;
        private final OptionalLong lateNanos;
        private final List<String> latencies = new ArrayList<>();
        private final List<Runnable> entries = new ArrayList<>();

        /** Without a schedule there is no lateness. */
        Pending(int lane, OptionalLong lateNanos) {
            this.lane = lane;
            this.lateNanos = lateNanos;
        }

        @Override
        public int lane() {
            return lane;
        }

        @Override
        public void timed(String name, long nanos) {
            Metric latency = Metric.latency(name, name + " latency");
            sample(name.contains(".") ? latency : latency.with(Metric.Trait.HEADLINE), nanos + lateNanos.orElse(0));
            if (lateNanos.isPresent()) {
                sample(Metric.latency(Names.SERVICE + "." + name, name + " latency from the call"), nanos);
            }
        }

        private void sample(Metric latency, long nanos) {
            latencies.add(latency.name());
            entries.add(() -> {
                declared.putIfAbsent(latency.name(), latency);
                metrics.time(latency.name(), nanos);
            });
        }

        @Override
        public void transferred(String name, long nanos, long bytes) {
            timed(name, nanos);
            entries.add(() -> {
                declared.computeIfAbsent(
                        name + ".bytes", counter -> Metric.of(counter, "B", Metric.Better.HIGHER, name));
                metrics.count(name + ".bytes", "B", bytes);
                metrics.count(name + Figures.CALL_NANOS, "ns", nanos);
            });
        }

        @Override
        public void delivered(long bytes) {
            entries.add(() -> {
                delivers = true;
                metrics.count(Names.SUSTAINED_BYTES, "B", bytes);
            });
        }
    }

    synchronized void keep(Pending turn) {
        turn.entries.forEach(Runnable::run);
    }

    synchronized void completed(Pending turn, long beganNanos, long nowNanos) {
        keep(turn);
        turn.latencies.forEach(latency -> metrics.lastEvent(Names.TIMED_BY_OPERATION + latency, nowNanos));
        turn.lateNanos.ifPresent(late -> metrics.time(Names.LATENESS, late));
        ended(Names.COMPLETED, beganNanos, nowNanos);
    }

    synchronized void failed(Exception cause, long beganNanos, long nowNanos) {
        metrics.error(Names.OPERATION, BenchmarkException.describe(cause), 1);
        ended(Names.OPERATIONS_FAILED, beganNanos, nowNanos);
    }

    private void ended(String outcome, long beganNanos, long nowNanos) {
        metrics.count(outcome, "ops", 1);
        metrics.lastEvent(Names.BEGUN, beganNanos);
        metrics.lastEvent(Names.COMPLETED, nowNanos);
    }

    /** Drops what set-up measured. Its errors still count. */
    synchronized void forgetAllButErrors() {
        cut().errors().forEach((activity, causes) -> causes.forEach((cause, count) -> error(activity, cause, count)));
    }

    synchronized Metrics cut() {
        Metrics interval = metrics;
        metrics = new Metrics();
        declared.values().forEach(interval::declare);
        interval.count(Names.COMPLETED, "ops", 0);
        interval.count(Names.OPERATIONS_FAILED, "ops", 0);
        if (delivers) {
            interval.count(Names.SUSTAINED_BYTES, "B", 0);
        }
        return interval;
    }

    /** It lasts for the run, and replaces what is assumed of an operation's latency. */
    @Override
    public synchronized void declare(Metric metric) {
        declared.put(metric.name(), metric);
    }

    @Override
    public synchronized void count(String name, String unit, long increase) {
        metrics.count(name, unit, increase);
    }

    @Override
    public synchronized void gauge(String name, String unit, double value) {
        metrics.gauge(name, unit, value);
    }

    @Override
    public synchronized void time(String name, long nanos) {
        metrics.time(name, nanos);
    }

    @Override
    public synchronized void error(String activity, String cause, long count) {
        metrics.error(activity, cause, count);
    }
}
