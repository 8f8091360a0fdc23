package io.openmessaging.benchmark.result;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.openmessaging.benchmark.config.secret.JvmFlags;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.spi.Check.Finding;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Metric.Better;
import io.openmessaging.benchmark.spi.Metric.Symptom.Scale;
import io.openmessaging.benchmark.spi.Metric.Trait;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Brings a result of format 1 up to date. That format kept its meaning in names and sentences, so this class reads
 * them, by the rules of the release that wrote them. Nothing else does.
 */
public final class FormatOne {
    private static final Pattern MORE_IS_BETTER = Pattern.compile("maxRate|millionMessagesPerCent|.*IdlePercent"
            + "|(?!broker\\.(in|out)\\.).*\\.(rate|MiBps|peakMiBps|count|messages|operations|bytes|sent)");
    private static final Pattern LESS_IS_BETTER =
            Pattern.compile("costPer.*|backlog(\\.max)?|.*(Ms|Errors|Timeouts|Lag)"
                    + "|.*\\.(seconds|cpuNsPerMessage|cpuNanos|cpuCores|cpuPercent|gcPercent|variationPercent|publishP99Ratio"
                    + "|perByteConsumed|failed|unsent|missing|duplicated|retries)");
    private static final Map<String, String> WORDS = Map.of(
            "broker.flushes", "broker flushes",
            "producer.batchSize", "batch size",
            "producer.compressionRatio", "compression ratio",
            "firstByte", "first-byte latency",
            "firstFetch", "latency of first fetches",
            "repeatFetch", "latency of repeated fetches");
    private static final Set<String> EXPLAINING =
            Set.of("broker.flushes", "producer.batchSize", "producer.compressionRatio");

    private static final String HELD_BACK = "requests were held back %s ms on average";
    private static final List<Metric> SYMPTOMS = List.of(
            guess("producer.throttleMs", "ms")
                    .showing("quota", Scale.HELD_BACK_MS, "a broker quota on producers", HELD_BACK),
            guess("consumer.throttleMs", "ms")
                    .showing("quota", Scale.HELD_BACK_MS, "a broker quota on consumers", HELD_BACK),
            guess("broker.cpuPercent", "%")
                    .showing("broker-cpu", Scale.BUSY_PERCENT, "the CPU of %s", "%s of its cores"),
            guess("broker.gcPercent", "%")
                    .showing("broker-cpu", Scale.PAUSED_PERCENT, "garbage collection in %s", "paused %s of the time"),
            guess("broker.handlerIdlePercent", "%")
                    .showing(
                            "broker-threads",
                            Scale.IDLE_PERCENT,
                            "%s's request handlers",
                            "%s busy, which includes waiting for disks"),
            guess("broker.networkIdlePercent", "%")
                    .showing("broker-threads", Scale.IDLE_PERCENT, "%s's network threads", "%s busy"));
    private static final Set<String> ENGINE_CHECKS = Set.of(
            "rate",
            "errors",
            "delivery",
            "generator",
            "clocks",
            "steady",
            "warm",
            "host",
            "capacity",
            "latencyLimit",
            "emulation");

    private FormatOne() {}

    static void upgrade(ObjectNode result, ObjectMapper json) throws IOException {
        SavedSpec spec = json.treeToValue(result.get("spec"), SavedSpec.class);
        if (spec != null) {
            // That format hid only credentials.
            result.set("spec", json.valueToTree(spec.masked()));
        }
        for (JsonNode host : result.at("/environment/hosts")) {
            if (host instanceof ObjectNode facts && facts.has("jvmFlags")) {
                facts.put("jvmFlags", JvmFlags.maskJoined(facts.get("jvmFlags").asText()));
            }
        }
        result.put("formatVersion", RunResult.FORMAT_VERSION);
        result.withObjectProperty("workers");
        List<String> faults = result.at("/spec/workload/faults").findValuesAsText("type");
        for (JsonNode phase : result.path("phases")) {
            String name = phase.path("name").asText();
            List<Phase.Trait> ofOverlay = faults.contains(name) ? List.of(Phase.Trait.FAULT) : List.of();
            boolean overlay = phase.path("role").asText().equals("overlay");
            ((ObjectNode) phase).set("traits", json.valueToTree(overlay ? ofOverlay : traitsOf(name)));
        }
        ObjectNode probes = result.putObject("probes").putObject("the probes");
        probes.putArray("evidence");
        probes.putArray("checks");
        for (JsonNode check : result.path("checks")) {
            ((ObjectNode) check).set("findings", json.valueToTree(findingsOf(check)));
            if (!ENGINE_CHECKS.contains(check.path("name").asText())) {
                probes.withArrayProperty("checks").add(check);
            }
        }
        Map<String, String> units = new TreeMap<>();
        result.path("units")
                .properties()
                .forEach(unit -> units.put(unit.getKey(), unit.getValue().asText()));
        result.set("metrics", json.valueToTree(declarations(units)));
    }

    /** The declarations behind figures that have only names and units. */
    public static List<Metric> declarations(Map<String, String> units) {
        Declarations engine = new Declarations(SYMPTOMS);
        Map<String, Metric> guessed = new TreeMap<>();
        units.forEach((figure, unit) -> {
            String name = Declarations.withoutSource(figure);
            if (engine.find(name).isEmpty() && name.matches(".*\\.(p\\d+Ms|minMs|avgMs|maxMs|count|missing)")) {
                Metric latency = latency(name.substring(0, name.lastIndexOf('.')));
                guessed.put(latency.name(), latency);
            } else if (engine.find(name).isEmpty()
                    && Declarations.origins(figure).noneMatch(units::containsKey)) {
                guessed.put(name, guess(name, unit));
            }
        });
        List<Metric> all = new ArrayList<>(SYMPTOMS);
        all.addAll(guessed.values());
        Declarations inherited = new Declarations(all);
        // Where a figure would now inherit another direction than it had, it keeps its own.
        units.keySet().stream().map(Declarations::withoutSource).forEach(name -> {
            Metric now = inherited.find(name).orElseGet(() -> guess(name, ""));
            if (now.better() != better(name) || inherited.find(name).isEmpty()) {
                all.add(new Metric(name, now.unit(), better(name), now.words(), now.traits(), now.symptom()));
            }
        });
        return new Declarations(all).behind(units.keySet());
    }

    private static Metric latency(String name) {
        Metric latency =
                Metric.latency(name, WORDS.getOrDefault(name, name.matches("[a-z]+") ? name + " latency" : name));
        if (List.of("fetch", "firstByte", "upload").contains(name)) {
            return latency.with(Trait.HEADLINE, Trait.JUDGED);
        }
        return name.contains(".") ? latency : latency.with(Trait.HEADLINE);
    }

    private static Better better(String name) {
        return MORE_IS_BETTER.matcher(name).matches()
                ? Better.HIGHER
                : LESS_IS_BETTER.matcher(name).matches() ? Better.LOWER : Better.NEITHER;
    }

    private static Metric guess(String name, String unit) {
        Metric metric = Metric.of(
                name,
                unit,
                better(name),
                WORDS.getOrDefault(name, name.replaceFirst("\\.(bytes|messages|operations)$", "")));
        return EXPLAINING.contains(name) ? metric.with(Trait.EXPLAINS) : metric;
    }

    private static List<Phase.Trait> traitsOf(String phase) {
        return Stream.of(
                        PhaseKind.WARM_UP,
                        PhaseKind.SEARCH,
                        PhaseKind.PREFILL,
                        PhaseKind.MEASURE,
                        PhaseKind.STEP,
                        PhaseKind.RAMP,
                        PhaseKind.BUILD,
                        PhaseKind.OFFLOAD,
                        PhaseKind.EXPIRE,
                        PhaseKind.DRAIN,
                        PhaseKind.HOLD)
                .filter(kind -> kind.name().equals(phase.replaceFirst(" \\d+$", "")))
                .flatMap(kind -> kind.traits().stream())
                .toList();
    }

    private static List<Finding> findingsOf(JsonNode check) {
        String detail = check.path("detail").asText();
        if (!List.of("warn", "fail").contains(check.path("verdict").asText())) {
            return List.of();
        }
        return switch (check.path("name").asText()) {
            case "rate" ->
                detail.contains("the consumers read ")
                        ? List.of(Finding.SATURATED, Finding.CONSUMERS_BEHIND)
                        : List.of(Finding.SATURATED);
            case "capacity" ->
                detail.contains(", so the capacity is lower") ? List.of(Finding.CAPACITY_DISPROVED) : List.of();
            case "warm" -> List.of(Finding.COLD);
            case "host" -> List.of(Finding.SHARED_HOST);
            case "generator" -> List.of(Finding.GENERATOR_LIMITED);
            case "emulation" -> List.of(Finding.EMULATED);
            default -> List.of();
        };
    }
}
