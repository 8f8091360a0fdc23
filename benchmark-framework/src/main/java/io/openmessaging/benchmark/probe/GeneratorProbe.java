package io.openmessaging.benchmark.probe;

import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Telemetry;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Probe;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;

/** What this JVM costs: its CPU, its compilers, and its garbage-collection pauses. */
public final class GeneratorProbe implements Probe {
    private final com.sun.management.OperatingSystemMXBean system =
            ManagementFactory.getPlatformMXBean(com.sun.management.OperatingSystemMXBean.class);
    private final int cores = Runtime.getRuntime().availableProcessors();
    private long sampledAtNanos = System.nanoTime();
    private long cpuNanos;
    private long pausedMillis;
    private long compiledMillis;

    @Override
    public String name() {
        return "generator";
    }

    @Override
    public void sample(MetricSink sink) {
        long now = System.nanoTime();
        long cpu = system.getProcessCpuTime();
        long paused = pausedMillis();
        double elapsed = (double) (now - sampledAtNanos);
        if (cpu >= 0) {
            sink.count(Names.GENERATOR_CPU_NANOS, "ns", cpu - cpuNanos);
            sink.gauge(Names.GENERATOR_CPU, "%", Math.min(100, 100 * (cpu - cpuNanos) / elapsed / cores));
        }
        sink.gauge(Names.GENERATOR_GC, "%", Math.min(100, 100 * (paused - pausedMillis) * 1e6 / elapsed));
        long compiled = compiledMillis();
        sink.gauge(Telemetry.GENERATOR_COMPILER, "%", Math.min(100, 100 * (compiled - compiledMillis) * 1e6 / elapsed));
        compiledMillis = compiled;
        sampledAtNanos = now;
        cpuNanos = cpu;
        pausedMillis = paused;
    }

    /** An interpreter has no compiler. */
    private static long compiledMillis() {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        return compiler == null ? 0 : compiler.getTotalCompilationTime();
    }

    /** Concurrent collectors list their cycles, which stop no thread, apart from their pauses. */
    private static long pausedMillis() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .filter(collector -> !collector.getName().endsWith("Cycles"))
                .mapToLong(collector -> Math.max(0, collector.getCollectionTime()))
                .sum();
    }
}
