package io.openmessaging.benchmark.report.omb;

import com.fasterxml.jackson.databind.JsonNode;
import io.openmessaging.benchmark.config.Aim;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.report.omb.OmbLatency.OmbStatistic;
import io.openmessaging.benchmark.result.Environment;
import io.openmessaging.benchmark.result.Percentile;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Sample;
import io.openmessaging.benchmark.result.SavedSpec;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.result.Timeline;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.text.Numbers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Reads a result in OMB's format, which does not say what wrote it: OMB, a fork or Brokerlab. Its latencies keep the names of OMB's definitions, so that they never
 * meet ours, which run from the due time.
 */
public final class OmbResult {
    private static final Pattern OMB_NAME = Pattern.compile(".*-\\d{4}(-\\d\\d){5}(-\\d+)?\\.json");
    private static final double DEFAULT_SAMPLE_MILLIS = 10_000;
    private static final double SATURATED_DELAY_MS = 1_000;
    private static final double REACHED = 0.95;
    private static final double CURVE_STEP = 0.85;
    private static final List<String> WORKLOAD_KEYS = List.of(
            "messageSize",
            "topics",
            "producersPerTopic",
            "subscriptionsPerTopic",
            "producerRate",
            "keyDistributor",
            "testDurationMinutes",
            "warmupDurationMinutes");
    private static final Set<OmbStatistic> OVER_TIME = Set.of(OmbStatistic.P50, OmbStatistic.P99, OmbStatistic.MAX);

    private final Path file;
    private final JsonNode json;
    private final Figures summary = new Figures();

    private OmbResult(Path file, JsonNode json) {
        this.file = file;
        this.json = json;
    }

    public static RunResult read(Path file, JsonNode json) {
        return new OmbResult(file, json).toResult();
    }

    private RunResult toResult() {
        summarise();
        Map<String, List<Percentile>> curves = new TreeMap<>();
        for (OmbLatency latency : OmbLatency.values()) {
            if (!json.path(latency.quantilesField()).isEmpty()) {
                curves.put(latency.metric, curve(latency));
            }
        }
        return new RunResult(
                RunResult.FORMAT_VERSION,
                Status.COMPLETED,
                null,
                "",
                spec(),
                new Environment("not recorded in OMB's format", Map.of(), Map.of()),
                List.of(),
                Totals.NONE,
                summary.values(),
                checks(),
                Map.of(),
                List.of(),
                summary.units(),
                curves,
                timeline(),
                Map.of(),
                List.of(),
                Map.of(),
                List.of(),
                List.of(),
                List.of());
    }

    /** OMB's file does not hold the driver's settings, so only its folder and its name can tell drivers apart. */
    private SavedSpec spec() {
        String name = json.path("workload").asText("unnamed");
        String driver = json.path("driver").asText("unnamed");
        Map<String, Object> workload = new LinkedHashMap<>(Map.of("name", name));
        WORKLOAD_KEYS.forEach(key -> copy(key, key, workload));
        copy("partitions", "partitionsPerTopic", workload);
        copy("consumersPerTopic", "consumerPerSubscription", workload);
        Map<String, String> labels = new TreeMap<>();
        String folder = Objects.toString(file.getParent(), ".");
        labels.put("folder", folder);
        if (!OMB_NAME.matcher(file.toString()).matches()) {
            labels.put("file", String.valueOf(file.getFileName()).replaceFirst("\\.json$", ""));
        }
        // OMB has no repeats, so a folder stands for a command.
        Placement placement = new Placement(folder, 1, driver, name, Map.of(), 1, Aim.NONE);
        return new SavedSpec(
                Workload.saved(new Settings(workload)),
                new Settings(Map.of("name", driver)),
                labels,
                0,
                false,
                placement,
                List.of());
    }

    private void copy(String field, String key, Map<String, Object> workload) {
        JsonNode value = json.path(field);
        if (value.isNumber() || value.isTextual()) {
            workload.put(key, value.isNumber() ? value.numberValue() : value.asText());
        }
    }

    private void summarise() {
        putRates(summary, "publish", series("publishRate").average().orElse(Double.NaN));
        putRates(summary, "consume", series("consumeRate").average().orElse(Double.NaN));
        summary.put(Names.BACKLOG, "messages", backlogs().average().orElse(Double.NaN));
        summary.put(Names.BACKLOG + ".max", "messages", backlogs().max().orElse(Double.NaN));
        putLatencies(
                summary,
                EnumSet.complementOf(EnumSet.of(OmbStatistic.P75)),
                (latency, statistic) -> json.path(latency.aggregateField(statistic)));
    }

    private Timeline timeline() {
        double seconds = json.path("sampleRateMillis").asDouble(DEFAULT_SAMPLE_MILLIS) / 1e3;
        Timeline.Builder timeline = new Timeline.Builder();
        double[] backlogs = backlogs().toArray();
        for (int i = 0; i < json.path("publishRate").size(); i++) {
            int index = i;
            Figures figures = new Figures();
            putRates(figures, "publish", json.path("publishRate").path(i).asDouble(Double.NaN));
            putRates(figures, "consume", json.path("consumeRate").path(i).asDouble(Double.NaN));
            figures.put(Names.BACKLOG, "messages", i < backlogs.length ? backlogs[i] : Double.NaN);
            putLatencies(
                    figures,
                    OVER_TIME,
                    (latency, statistic) ->
                            json.path(latency.seriesField(statistic)).path(index));
            timeline.add(new Sample(i * seconds, seconds, PhaseKind.MEASURE.name(), figures.values()));
        }
        return timeline.build();
    }

    private void putRates(Figures figures, String side, double rate) {
        figures.put(side + ".rate", "messages/s", rate);
        if (json.path("messageSize").asLong() > 0) {
            figures.put(
                    side + ".MiBps", "MiB/s", rate * json.path("messageSize").asDouble() / Figures.MIB);
        }
    }

    /** OMB writes zeros for a histogram without samples, so a maximum of zero means that the figures are absent. */
    private static void putLatencies(
            Figures figures, Set<OmbStatistic> wanted, BiFunction<OmbLatency, OmbStatistic, JsonNode> field) {
        for (OmbLatency latency : OmbLatency.values()) {
            if (field.apply(latency, OmbStatistic.MAX).asDouble() > 0) {
                wanted.forEach(statistic -> figures.put(
                        ours(statistic).of(latency.metric), "ms", millis(latency, field.apply(latency, statistic))));
            }
        }
    }

    private static Statistic ours(OmbStatistic statistic) {
        return Stream.of(Statistic.values())
                .filter(own -> own.percentile() == statistic.percentile)
                .findFirst()
                .orElse(Statistic.MEAN);
    }

    private static double millis(OmbLatency latency, JsonNode value) {
        return value.asDouble(Double.NaN) / (1e3 / latency.microsPerUnit);
    }

    /** Thinned to about the density of our own curves. */
    private List<Percentile> curve(OmbLatency latency) {
        TreeMap<Double, Double> points = new TreeMap<>();
        json.path(latency.quantilesField())
                .forEachEntry((key, value) -> points.put(Double.valueOf(key), millis(latency, value)));
        List<Percentile> curve = new ArrayList<>();
        points.forEach((percentile, ms) -> {
            if (curve.isEmpty()
                    || 100 - percentile
                            <= CURVE_STEP * (100 - curve.get(curve.size() - 1).percentile())) {
                curve.add(new Percentile(percentile, ms));
            }
        });
        return curve;
    }

    private List<Check> checks() {
        if (summary.values().isEmpty()) {
            return List.of(Check.unknown("source", "The file " + file + " is empty: it holds no samples"));
        }
        List<Check> checks = new ArrayList<>();
        checks.add(Check.unknown(
                "source",
                "Read from OMB's format, which times from the send and holds no check of delivery; to settle that,"
                        + " use the run's run.json if Brokerlab made it, or run it again here"));
        if (Stream.of("publishErrorRate", "publishFailed", "consumeFailed")
                .flatMapToDouble(this::series)
                .anyMatch(errors -> errors > 0)) {
            checks.add(Check.fail("errors", "The file counts errors; OMB's format does not say why"));
        }
        summary.get(Statistic.P50.of(Names.LATENESS))
                .filter(ms -> ms > SATURATED_DELAY_MS)
                .ifPresent(ms -> checks.add(Check.warn(
                                "rate",
                                "Half of the sends were over " + Numbers.number(ms / 1e3)
                                        + " s late: saturated or flat out; these latencies describe a queue")
                        .finding(Check.Finding.SATURATED)));
        JsonNode target = json.path("producerRate");
        double reached = summary.get(Names.PUBLISH_RATE).orElse(0.0);
        if (target.isNumber()
                && (target.asDouble() <= 0 || reached < REACHED * target.asDouble())
                && checks.stream().noneMatch(check -> check.findings().contains(Check.Finding.SATURATED))) {
            checks.add(Check.warn(
                            "rate", "No target rate was kept: saturated or flat out; these latencies describe a queue")
                    .finding(Check.Finding.SATURATED));
        }
        return checks;
    }

    /** OMB reads its two counters at different moments, which can make a backlog negative. */
    private DoubleStream backlogs() {
        return series("backlog").map(backlog -> Math.max(0, backlog));
    }

    private DoubleStream series(String field) {
        return json.path(field).valueStream().mapToDouble(value -> value.asDouble(Double.NaN));
    }
}
