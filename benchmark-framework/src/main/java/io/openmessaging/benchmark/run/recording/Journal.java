package io.openmessaging.benchmark.run.recording;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.openmessaging.benchmark.check.Checks;
import io.openmessaging.benchmark.check.bottleneck.HostsCost;
import io.openmessaging.benchmark.check.objective.RunJudge;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.secret.Secrets;
import io.openmessaging.benchmark.config.value.Price;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.probe.HostFacts;
import io.openmessaging.benchmark.result.Created;
import io.openmessaging.benchmark.result.Environment;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.ProbeReport;
import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Sample;
import io.openmessaging.benchmark.result.SavedSpec;
import io.openmessaging.benchmark.result.SearchStep;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.result.Timeline;
import io.openmessaging.benchmark.result.WorkerResult;
import io.openmessaging.benchmark.result.cost.Cost;
import io.openmessaging.benchmark.result.fault.FaultFigures;
import io.openmessaging.benchmark.result.usage.UsageRules;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Evidence;
import io.openmessaging.benchmark.spi.Probe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers all that is learnt of a run, and keeps it on disk as the run goes. */
public final class Journal {
    private static final long CHECKPOINT_NANOS = 900_000_000;

    /** Summing up takes about 1% of a core if done every second, and the samples are on disk anyway. */
    private static final long LATER_CHECKPOINT_NANOS = 4_900_000_000L;

    private static final int EARLY_CHECKPOINTS = 10;

    private final Secrets secrets;
    private final Scenario scenario;
    private final RunFiles files;
    private final Path resultFile;
    private final Phases phases;
    private final String startedAt =
            Instant.now().truncatedTo(java.time.temporal.ChronoUnit.SECONDS).toString();
    private final Timeline.Builder timeline = new Timeline.Builder();
    private final Metrics errors = new Metrics();
    private final Map<String, String> units = new TreeMap<>();
    private final Map<String, Map<String, String>> hosts = new LinkedHashMap<>();
    private final Map<String, Map<String, String>> facts = new LinkedHashMap<>();
    private final Map<String, ProbeReport> probes = new LinkedHashMap<>();
    private final Metrics declared = new Metrics();
    private long savedAtNanos = System.nanoTime() - CHECKPOINT_NANOS;
    private int checkpoints;
    private Supplier<FaultLog> faults = () -> FaultLog.EMPTY;
    private SavedSpec spec;
    private @Nullable FaultAccount faultAccount;

    public Journal(RunSpec spec, Scenario scenario, Path folder) throws IOException {
        this.spec = SavedSpec.of(spec);
        this.secrets = new Secrets(spec.driver());
        this.scenario = scenario;
        this.files = new RunFiles(folder);
        this.resultFile = folder.resolve(RunFiles.RESULT);
        this.phases = new Phases(scenario, spec.resolved().objectives());
    }

    public Phases phases() {
        return phases;
    }

    /** Asked whenever the run is saved. */
    public void follow(Supplier<FaultLog> log) {
        faults = log;
    }

    /** The run as it stands, with its timeline. */
    public RunResult soFar() {
        return result(Status.RUNNING, null).withTimeline(timeline.build());
    }

    /** Returns when the run as it stands is on disk. */
    public void saveNow() {
        try {
            files.saveDurably(result(Status.RUNNING, null));
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    public void addHosts(Map<String, Map<String, String>> byWorker) {
        byWorker.forEach((name, host) -> hosts.put(name, scrub(host)));
    }

    public void addFacts(Map<String, Map<String, String>> bySubject) {
        bySubject.forEach((subject, known) ->
                facts.computeIfAbsent(subject, unused -> new LinkedHashMap<>()).putAll(scrub(known)));
    }

    public void addReports(Map<String, ProbeReport> byWorker) {
        byWorker.forEach((worker, report) -> probes.put(
                worker,
                new ProbeReport(
                        report.checks().stream()
                                .map(check -> check.saying(secrets.scrub(check.detail())))
                                .toList(),
                        report.evidence().stream()
                                .map(seen -> new Evidence(seen.kind(), scrub(seen.data())))
                                .toList())));
    }

    /** Before the load starts. */
    void expectFaults() {
        faultAccount = new FaultAccount(spec.resolved(), scenario);
    }

    void loadStarts(Instant start) {
        files.loadStarts(start);
    }

    void steered(Workload workload) {
        spec = SteeredSpec.of(spec, workload, startedAt);
    }

    Sample append(Interval interval, double startSeconds, double seconds, String phase) {
        Figures figures = scenario.sample(interval);
        Sample sample = new Sample(startSeconds, seconds, phase, figures.values());
        units.putAll(figures.units());
        interval.metrics().declared().forEach(declared::declare);
        timeline.add(sample);
        if (faultAccount != null) {
            faultAccount.add(interval, phases.open());
        }
        interval.metrics()
                .errors()
                .forEach((activity, causes) ->
                        causes.forEach((cause, count) -> errors.error(activity, secrets.scrub(cause), count)));
        try {
            files.append(sample, interval.metrics().histograms());
            return sample;
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    /** Saves the run as it stands, unless that was done a moment ago. */
    public Optional<RunResult> checkpoint() {
        if (System.nanoTime() - savedAtNanos
                >= (checkpoints < EARLY_CHECKPOINTS ? CHECKPOINT_NANOS : LATER_CHECKPOINT_NANOS)) {
            checkpoints++;
            RunResult soFar = result(Status.RUNNING, null);
            save(soFar);
            return Optional.of(soFar);
        }
        return Optional.empty();
    }

    /** Returns when the record is on disk, so that it may be acted on. */
    public void record(Created created) {
        try {
            files.save(result(Status.RUNNING, null), created);
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    public void recordRemoval() {
        RunFiles.markRemoved(resultFile);
    }

    /** Judges the run, and saves it whole. */
    public RunResult complete(Status status, @Nullable String failure, Map<String, WorkerResult> workers) {
        RunResult measured = SearchStep.withResolution(
                withFaultFigures(result(status, failure == null ? null : secrets.scrub(failure))
                        .withTimeline(timeline.build())
                        .withWorkers(workers)));
        RunResult result = Cost.at(
                Price.givenIn(spec.workload()),
                HostsCost.addTo(measured).withChecks(Checks.of(measured)).withPhases(Checks.withBottlenecks(measured)));
        files.include(RunJudge.of(result));
        try {
            save(result);
        } catch (BenchmarkException e) {
            if (Files.exists(resultFile)) {
                RunFiles.markFailed(
                        resultFile,
                        "its result could not be saved: "
                                + BenchmarkException.describe(Objects.requireNonNullElse(e.getCause(), e)));
            }
            throw e;
        }
        return result;
    }

    private RunResult withFaultFigures(RunResult result) {
        return faultAccount == null ? result : FaultFigures.addTo(faultAccount.addTo(result));
    }

    private RunResult result(Status status, @Nullable String failure) {
        Map<String, Double> summary = phases.summary();
        FaultLog log = faults.get();
        List<Phase> played = log.addFiguresTo(phases.list());
        units.putAll(phases.units());
        phases.declared().forEach(declared::declare);
        return new RunResult(
                RunResult.FORMAT_VERSION,
                status,
                failure,
                startedAt,
                ranAs().map(spec::ranAs).orElse(spec),
                new Environment(HostFacts.version(), hosts, facts),
                played,
                scenario.totals(),
                summary,
                List.of(),
                errors.errors(),
                scenario.searchSteps(),
                units,
                phases.percentiles(summary),
                Timeline.EMPTY,
                Map.of(),
                new Declarations(UsageRules.declarations(declared.declared(), summary)).behind(units.keySet()),
                probes,
                log.faults(),
                log.events(),
                List.of());
    }

    private Optional<String> ranAs() {
        return facts.values().stream()
                .flatMap(known -> Optional.ofNullable(known.get(Probe.RAN_AS)).stream())
                .findFirst();
    }

    private void save(RunResult result) {
        try {
            files.save(result);
            savedAtNanos = System.nanoTime();
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    private JsonNode scrub(JsonNode data) {
        if (data instanceof ObjectNode fields) {
            fields.properties().forEach(field -> field.setValue(scrub(field.getValue())));
        } else if (data instanceof ArrayNode items) {
            IntStream.range(0, items.size()).forEach(i -> items.set(i, scrub(items.get(i))));
        }
        return data.isTextual() ? TextNode.valueOf(secrets.scrub(data.asText())) : data;
    }

    private Map<String, String> scrub(Map<String, String> known) {
        Map<String, String> clean = new LinkedHashMap<>();
        known.forEach((name, value) -> clean.put(name, secrets.scrub(value)));
        return clean;
    }

    public static BenchmarkException cannotWrite(IOException cause) {
        return new BenchmarkException(
                "the result cannot be written (" + BenchmarkException.describe(cause)
                        + "); free some space, or give --results another folder",
                cause);
    }
}
