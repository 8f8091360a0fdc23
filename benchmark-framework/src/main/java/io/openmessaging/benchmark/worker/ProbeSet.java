package io.openmessaging.benchmark.worker;

import io.openmessaging.benchmark.load.Closing;
import io.openmessaging.benchmark.load.Daemons;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.result.ProbeReport;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Evidence;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Timeouts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs probes on threads of their own, so that a slow or broken one neither delays an interval nor fails the run. */
public final class ProbeSet {
    private static final Logger LOG = LoggerFactory.getLogger(ProbeSet.class);
    private static final long EVIDENCE_LIMIT_NANOS = TimeUnit.SECONDS.toNanos(15) * Timeouts.factor();

    private final List<Watched> watched = new CopyOnWriteArrayList<>();

    public void add(List<Probe> probes) {
        probes.forEach(probe -> watched.add(new Watched(probe)));
    }

    /** Lets probes connect and load their classes before the load starts, and gives their first facts. */
    public ProbeReply warmUp() throws InterruptedException {
        sample(new Metrics(), EVIDENCE_LIMIT_NANOS);
        return ask(probe -> ProbeReport.NONE);
    }

    /** What a probe reports after the wait is over goes into a later interval. */
    public void sample(Metrics into, long waitNanos) throws InterruptedException {
        watched.forEach(Watched::startSample);
        long deadline = System.nanoTime() + waitNanos;
        for (Watched probe : watched) {
            probe.collectSample(into, deadline);
        }
    }

    public ProbeReply evidence(Map<String, Double> summary) throws InterruptedException {
        return ask(probe -> new ProbeReport(probe.checks(summary), probe.evidence()));
    }

    public Optional<String> close(Duration limit) {
        watched.forEach(probe -> probe.thread.shutdownNow());
        return Closing.within(
                limit, "probes", watched.stream().map(probe -> probe.probe).toList());
    }

    private ProbeReply ask(Function<Probe, ProbeReport> question) throws InterruptedException {
        Map<Watched, Future<ProbeReply>> answers = new LinkedHashMap<>();
        for (Watched one : watched) {
            answers.put(
                    one,
                    one.thread.submit(() -> new ProbeReply(
                            Map.of(one.probe.name(), one.probe.facts()),
                            question.apply(one.probe),
                            needsSummary(one.probe))));
        }
        long deadline = System.nanoTime() + EVIDENCE_LIMIT_NANOS;
        Map<String, Map<String, String>> facts = new LinkedHashMap<>();
        List<Check> checks = new ArrayList<>();
        List<Evidence> seen = new ArrayList<>();
        boolean needsSummary = false;
        for (Map.Entry<Watched, Future<ProbeReply>> answer : answers.entrySet()) {
            Watched one = answer.getKey();
            Map<String, String> own = new LinkedHashMap<>();
            try {
                ProbeReply evidence = answer.getValue().get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
                evidence.facts().values().forEach(own::putAll);
                checks.addAll(evidence.report().checks());
                seen.addAll(evidence.report().evidence());
                needsSummary |= evidence.needsSummary();
            } catch (ExecutionException | TimeoutException e) {
                one.failed(e);
                checks.add(Check.unknown(one.probe.name(), "the probe gave no evidence: " + one.problem));
            }
            if (one.problem != null) {
                own.put("problem", one.problem);
            }
            if (!own.isEmpty()) {
                facts.put(one.probe.name(), own);
            }
        }
        return new ProbeReply(facts, new ProbeReport(checks, seen), needsSummary);
    }

    private static boolean needsSummary(Probe probe) throws NoSuchMethodException {
        return probe.getClass().getMethod("checks", Map.class).getDeclaringClass() != Probe.class;
    }

    private static final class Watched {
        final Probe probe;
        final ExecutorService thread;
        volatile @Nullable String problem;
        private volatile @Nullable Future<Metrics> pending;

        Watched(Probe probe) {
            this.probe = probe;
            this.thread = Executors.newSingleThreadExecutor(Daemons.named("probe-" + probe.name()));
        }

        void startSample() {
            if (pending == null) {
                pending = thread.submit(() -> {
                    Metrics sampled = new Metrics();
                    probe.sample(sampled);
                    return sampled;
                });
            }
        }

        void collectSample(Metrics into, long deadline) throws InterruptedException {
            try {
                into.merge(Objects.requireNonNull(pending).get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS));
            } catch (ExecutionException e) {
                failed(e);
            } catch (TimeoutException stillRunning) {
                return;
            }
            pending = null;
        }

        void failed(Exception failure) {
            if (problem == null) {
                LOG.warn("The probe {} failed", probe.name(), failure);
            }
            problem = BenchmarkException.describe(failure);
        }
    }
}
