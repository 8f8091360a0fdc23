package io.openmessaging.benchmark.check.bottleneck;

import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Bottleneck.Limit;
import java.util.ArrayList;
import java.util.List;

/** What clients, brokers and the generator say of themselves, which needs no probe on their hosts. */
final class ReportedSigns {
    private static final double THROTTLED_MS = 1;
    private static final double PAUSED_PERCENT = 20;
    private static final String GC = "garbage collection";

    private final PhaseFigures figures;
    private final List<Sign> signs = new ArrayList<>();

    private ReportedSigns(PhaseFigures figures) {
        this.figures = figures;
    }

    static List<Sign> of(PhaseFigures figures) {
        ReportedSigns reported = new ReportedSigns(figures);
        reported.quota("producer");
        reported.quota("consumer");
        reported.brokers();
        reported.generator();
        return reported.signs;
    }

    private void quota(String client) {
        double millis = figures.get(client + ".throttleMs");
        if (millis >= THROTTLED_MS) {
            signs.add(new Sign(
                    Limit.QUOTA,
                    Sign.Weight.FULL,
                    100,
                    "a broker quota on " + client + "s",
                    "each request was held back " + Sign.number(millis) + " ms"));
        }
    }

    /** A JVM's own view of its CPU is a symptom, so that a host's fuller account of the same CPU comes first. */
    private void brokers() {
        figures.after("broker.cpuPercent@")
                .forEach((broker, busy) -> busy(Limit.BROKER_CPU, busy, "the CPU of " + broker, "of its cores"));
        figures.after("broker.gcPercent@").forEach((broker, paused) -> paused(Limit.BROKER_CPU, paused, broker));
        figures.after("broker.handlerIdlePercent@")
                .forEach((broker, idle) -> busy(
                        Limit.BROKER_THREADS,
                        100 - idle,
                        broker + "'s request handlers",
                        "busy, which includes waiting for disks"));
        figures.after("broker.networkIdlePercent@")
                .forEach((broker, idle) ->
                        busy(Limit.BROKER_THREADS, 100 - idle, broker + "'s network threads", "busy"));
    }

    private void generator() {
        busy(Limit.GENERATOR, figures.get(Names.GENERATOR_CPU), "the CPU of the generator", "of its cores");
        busy(Limit.GENERATOR, figures.get(Names.SENDER_CPU), "a sender thread of the generator", "of a core");
        paused(Limit.GENERATOR, figures.get(Names.GENERATOR_GC), "the generator");
    }

    private void busy(Limit limit, double percent, String what, String ofWhat) {
        if (percent >= Sign.FULL_PERCENT) {
            signs.add(new Sign(limit, Sign.Weight.SYMPTOM, percent, what, Sign.share(percent) + " " + ofWhat));
        }
    }

    private void paused(Limit limit, double percent, String jvm) {
        if (percent >= PAUSED_PERCENT) {
            signs.add(new Sign(
                    limit,
                    Sign.Weight.SYMPTOM,
                    percent,
                    GC + " in " + jvm,
                    "paused " + Sign.share(percent) + " of the time"));
        }
    }
}
