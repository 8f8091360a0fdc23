package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.config.Aim;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.result.Environment;
import io.openmessaging.benchmark.result.FormatOne;
import io.openmessaging.benchmark.result.Percentile;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Sample;
import io.openmessaging.benchmark.result.SavedSpec;
import io.openmessaging.benchmark.result.SearchStep;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.result.Timeline;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Settings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** Builds a plausible result from a seed, for pages that would take hours to measure. */
final class MadeUpRun {
    private static final Metric COMPRESSION = Metric.of(
                    "batch.shrinkage", "", Metric.Better.NEITHER, "compression ratio")
            .with(Metric.Trait.EXPLAINS);

    private final String variant;
    private final Map<String, String> swept = new LinkedHashMap<>();
    private final Map<String, Check> checks = new LinkedHashMap<>();
    private final List<Phase> overlays = new ArrayList<>();
    private final List<SearchStep> search = new ArrayList<>();
    private String workload = "orders";
    private Map<String, String> labels = Map.of();
    private List<String> latencies = List.of("publish", "endToEnd");
    private Status status = Status.COMPLETED;
    private int repeat = 1;
    private int warmUp = 10;
    private int seconds = 60;
    private int disks = 2;
    private double rate = 50_000;
    private double medianMs = 2;
    private double compression = 1;
    private boolean closedLoop;
    private boolean empty;

    MadeUpRun(String variant) {
        this.variant = variant;
        check(Check.pass("rate", "Reached 100.0% of the target rate."));
        check(Check.pass("delivery", "Every acknowledged message was received once, in order."));
    }

    MadeUpRun workload(String name) {
        workload = name;
        return this;
    }

    MadeUpRun label(String key, String value) {
        labels = Map.of(key, value);
        return this;
    }

    MadeUpRun swept(String key, Object value) {
        swept.put(key, value.toString());
        return this;
    }

    MadeUpRun check(Check check) {
        checks.put(check.name(), check);
        return this;
    }

    MadeUpRun status(Status ending) {
        status = ending;
        return this;
    }

    MadeUpRun size(int measuredSeconds, int diskCount) {
        seconds = measuredSeconds;
        disks = diskCount;
        return this;
    }

    MadeUpRun warmUp(int length) {
        warmUp = length;
        return this;
    }

    MadeUpRun compression(double ratio) {
        compression = ratio;
        return this;
    }

    MadeUpRun flatOut(double reached) {
        rate = reached;
        closedLoop = true;
        return this;
    }

    MadeUpRun medianMs(double ms) {
        medianMs = ms;
        return this;
    }

    MadeUpRun latencies(String... names) {
        latencies = List.of(names);
        return this;
    }

    MadeUpRun unchecked() {
        checks.clear();
        return this;
    }

    MadeUpRun empty() {
        empty = true;
        return unchecked();
    }

    MadeUpRun overlay(String name, double from, double length) {
        overlays.add(Phase.of(PhaseKind.of(name, Phase.Role.OVERLAY, Phase.Trait.FAULT), from, length, null, Map.of()));
        return this;
    }

    MadeUpRun searched() {
        for (double share : List.of(0.25, 0.5, 2.0, 1.0, 1.2)) {
            boolean held = share <= 1;
            search.add(new SearchStep(
                    share * rate,
                    held,
                    held ? "held" : "over the limit",
                    Map.of(
                            "publish.rate",
                            Math.min(share, 1.3) * rate,
                            "endToEnd.p99Ms",
                            held ? 4 + 8 * share : 300 * share)));
        }
        return this;
    }

    List<RunResult> repeated(int times) {
        List<RunResult> runs = new ArrayList<>();
        for (repeat = 1; repeat <= times; repeat++) {
            runs.add(build());
        }
        return runs;
    }

    RunResult build() {
        Random random = new Random(new SplittableRandom(Objects.hash(variant, workload, swept, repeat)).nextLong());
        double luck = 1 + 0.01 * random.nextGaussian();
        Figures figures = new Figures();
        Map<String, List<Percentile>> curves = new TreeMap<>();
        Timeline.Builder timeline = new Timeline.Builder();
        Map<String, String> units = new TreeMap<>();
        for (int second = 0; second < warmUp + seconds && !empty; second++) {
            Figures sample = sample(second, luck, random);
            timeline.add(new Sample(second, 1, "", sample.values()));
            if (second == warmUp) {
                sample.values()
                        .forEach((name, value) ->
                                figures.put(name, sample.units().get(name), value));
                putThroughput(figures, rate * (closedLoop ? luck : 1));
                latencies.forEach(name -> curves.put(name, summarise(name, luck, random, figures)));
            }
        }
        if (!search.isEmpty()) {
            figures.put("maxRate", "messages/s", rate);
        }
        units.putAll(figures.units());
        List<Phase> phases = new ArrayList<>(List.of(
                Phase.of(PhaseKind.WARM_UP, 0, warmUp, null, Map.of()),
                Phase.of(PhaseKind.MEASURE, warmUp, seconds, closedLoop ? null : rate, figures.values())));
        phases.addAll(overlays);
        SavedSpec spec = new SavedSpec(
                Workload.saved(new Settings(new TreeMap<>(Map.of("name", workload, "messageSize", 1024)))),
                Settings.EMPTY
                        .with("name", variant)
                        .with("producerConfig", "acks=all\nclient.id=" + variant.hashCode() + "\n"),
                labels,
                1,
                true,
                new Placement("study", 1, variant, workload, swept, repeat, Aim.NONE),
                List.of("--embedded", workload + ".yaml"));
        return new RunResult(
                RunResult.FORMAT_VERSION,
                status,
                status == Status.FAILED ? "The broker stopped answering." : null,
                "2026-01-05T10:00:00Z",
                spec,
                new Environment("0.1.0", Map.of("local", Map.of("cores", "8", "owner", variant)), Map.of()),
                phases,
                Totals.NONE,
                figures.values(),
                List.copyOf(checks.values()),
                Map.of(),
                search,
                units,
                curves,
                timeline.build(),
                Map.of(),
                Stream.concat(FormatOne.declarations(units).stream(), Stream.of(COMPRESSION))
                        .toList(),
                Map.of(),
                List.of(),
                List.of(),
                List.of());
    }

    private Figures sample(int second, double luck, Random random) {
        boolean faulty =
                overlays.stream().anyMatch(fault -> second >= fault.startSeconds() && second < fault.endSeconds());
        Figures sample = new Figures();
        putThroughput(sample, rate * (faulty ? 0.3 : 1) * (1 + 0.03 * random.nextGaussian()));
        sample.put(COMPRESSION.name(), "", compression);
        sample.put("backlog", "messages", random.nextInt(400));
        sample.put("generator.cpuPercent", "%", 30 + 5 * random.nextDouble());
        for (String name : latencies) {
            double median = median(name) * luck * (faulty ? 40 : 1 + 5.0 / (1 + second * second));
            sample.put(name + ".p50Ms", "ms", median * (1 + 0.1 * random.nextDouble()));
            sample.put(name + ".p99Ms", "ms", median * (2.5 + random.nextDouble()));
            sample.put(name + ".maxMs", "ms", median * (4 + 4 * random.nextDouble()));
        }
        for (int disk = 0; disk < disks; disk++) {
            sample.put("disk.busyPercent@broker-" + disk + "/nvme1n1", "%", 40 + 30 * random.nextDouble());
            sample.put("disk.writeMiBps@broker-" + disk + "/nvme1n1", "MiB/s", 100 + 300 * random.nextDouble());
        }
        return sample;
    }

    private void putThroughput(Figures figures, double perSecond) {
        for (String stem : latencies.contains("fetch") ? List.of("fetch") : List.of("publish", "consume")) {
            figures.putThroughput(stem + ".messages", "messages", perSecond);
            figures.putThroughput(stem + ".bytes", "bytes", perSecond * 1024);
        }
    }

    private double median(String latency) {
        return medianMs * (1 + 0.5 * latencies.indexOf(latency));
    }

    private List<Percentile> summarise(String name, double luck, Random random, Figures figures) {
        Histogram micros = new Histogram(3);
        for (int i = 0; i < 20_000; i++) {
            micros.recordValue((long) (1000 * median(name) * luck * Math.exp(0.5 * random.nextGaussian())));
        }
        figures.put(name + ".count", "samples", micros.getTotalCount());
        figures.put(name + ".avgMs", "ms", micros.getMean() / 1e3);
        Map.of("p50", 50.0, "p95", 95.0, "p99", 99.0, "p999", 99.9, "p9999", 99.99, "max", 100.0)
                .forEach((suffix, percentile) ->
                        figures.put(name + "." + suffix + "Ms", "ms", micros.getValueAtPercentile(percentile) / 1e3));
        return Percentile.curve(micros, 0);
    }
}
