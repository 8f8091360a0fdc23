package io.openmessaging.benchmark.check;

import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.probe.Telemetry;
import io.openmessaging.benchmark.spi.Check;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Whether our own side was the limit: out of CPU, in garbage collection, or late with nothing holding it back. */
final class GeneratorCheck {
    private static final String NAME = "generator";
    private static final double BUSY_PERCENT = 90;
    private static final double GC_PERCENT = 5;
    private static final double THROTTLED_PERCENT = 50;
    /** Lateness matters when it is beyond ordinary scheduling, and a good part of the latency that is reported. */
    private static final double LATE_MS = 5;

    private static final double LATE_SHARE = 0.25;

    private GeneratorCheck() {}

    static Check of(Map<String, Double> summary) {
        Double cpu = summary.get(Names.GENERATOR_CPU);
        if (cpu == null) {
            return Check.unknown(NAME, "the generator's CPU was not sampled in a measured phase");
        }
        List<String> findings = new ArrayList<>();
        double senderCpu = summary.getOrDefault(Names.SENDER_CPU, 0.0);
        double throttled = throttledPercent(summary);
        if (throttled >= THROTTLED_PERCENT) {
            findings.add("its CPU quota ran out in " + share(throttled) + " of its periods; raise the quota");
        } else if (cpu >= BUSY_PERCENT) {
            findings.add("it used " + share(cpu) + " of its cores; add workers or cores");
        } else if (senderCpu >= BUSY_PERCENT) {
            findings.add("a sender thread used " + share(senderCpu) + " of its core; add producers or workers");
        }
        double gc = summary.getOrDefault(Names.GENERATOR_GC, 0.0);
        if (gc >= GC_PERCENT) {
            findings.add(
                    "garbage collection paused it for " + share(gc) + " of the time; raise the heap with HEAP_OPTS");
        }
        double late = summary.getOrDefault(Names.WAKE_DELAY + ".p99Ms", 0.0);
        if (late >= LATE_MS && late >= LATE_SHARE * summary.getOrDefault("publish.p99Ms", 0.0)) {
            findings.add(
                    "senders woke " + Words.number(late)
                            + " ms late at p99 with no back-pressure, which is in the latencies; give the generator cores of its own");
        }
        if (!findings.isEmpty()) {
            return Check.warn(NAME, "the generator was a limit: " + String.join("; ", findings));
        }
        return Check.pass(
                NAME, "it used " + share(cpu) + " of its cores, and paused for " + share(gc) + " of the time");
    }

    /** The JVM rounds a quota up to whole cores, so its own share of them can look low. */
    private static double throttledPercent(Map<String, Double> summary) {
        return summary.entrySet().stream()
                .filter(figure -> figure.getKey().startsWith(Telemetry.PROCESS_THROTTLED + "@")
                        && figure.getKey().endsWith("/" + Telemetry.GENERATOR))
                .mapToDouble(Map.Entry::getValue)
                .max()
                .orElse(0);
    }

    private static String share(double percent) {
        return Words.percent(percent / 100);
    }
}
