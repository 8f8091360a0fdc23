package io.openmessaging.benchmark.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.report.omb.OmbCsv;
import io.openmessaging.benchmark.report.omb.OmbResult;
import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Loads runs from any mix of result folders, {@code run.json} files and OMB's JSON files. Each run counts once. */
public final class SavedResults {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();
    private static final List<String> REQUIRED = List.of(
            "/status",
            "/startedAt",
            "/spec/workload",
            "/spec/driver",
            "/spec/labels",
            "/spec/command",
            "/spec/placement/study",
            "/spec/placement/variant",
            "/spec/placement/workload",
            "/spec/placement/swept",
            "/environment",
            "/phases",
            "/totals",
            "/summary",
            "/checks",
            "/errors",
            "/search",
            "/units",
            "/percentiles",
            "/timeline/series");

    private final Path root;
    private final Consumer<String> warnings;
    private final Map<Path, RunResult> ours = new LinkedHashMap<>();
    private final Map<Path, RunResult> omb = new LinkedHashMap<>();
    private final List<Path> order = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();

    private SavedResults(Path root, Consumer<String> warnings) {
        this.root = root;
        this.warnings = warnings;
    }

    /**
     * In the order of the paths, and by name within a folder. A damaged file is an error, because statistics over
     * the files that are left would look complete.
     *
     * @param warnings told of JSON files in a folder that are not results
     */
    public static List<RunResult> load(List<Path> paths, Consumer<String> warnings) {
        SavedResults saved = new SavedResults(commonFolder(paths), warnings);
        paths.forEach(saved::add);
        if (!saved.problems.isEmpty()) {
            throw new BenchmarkException(String.join("\n", saved.problems));
        }
        return saved.distinctRuns();
    }

    /** OMB's files are named from here, so that a report shows no more of this machine's paths than it needs. */
    private static Path commonFolder(List<Path> paths) {
        Path common = paths.get(0).toAbsolutePath().normalize();
        for (Path path : paths) {
            while (common.getParent() != null
                    && !path.toAbsolutePath().resolve("..").normalize().startsWith(common)) {
                common = common.getParent();
            }
        }
        return common;
    }

    private void add(Path path) {
        if (!Files.exists(path)) {
            problems.add(path + ": no such file or folder");
            return;
        }
        int known = order.size() + problems.size();
        try (Stream<Path> tree = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : tree.filter(Files::isRegularFile).sorted().toList()) {
                String name = String.valueOf(file.getFileName());
                if (file.equals(path)
                        || (name.endsWith(".json") && !name.startsWith(".") && !name.equals(Reports.COMPARISON))) {
                    read(file, file.equals(path));
                }
            }
        } catch (IOException | UncheckedIOException e) {
            problems.add(path + " cannot be read: " + BenchmarkException.describe(e));
        }
        if (order.size() + problems.size() == known) {
            problems.add(path + " holds no results; name a results folder, a run.json or one of OMB's JSON files");
        }
    }

    private void read(Path file, boolean named) throws IOException {
        Path real = file.toRealPath();
        try {
            JsonNode json = JSON.readTree(file.toFile());
            if (json.path("formatVersion").asInt() > RunResult.FORMAT_VERSION) {
                problems.add(file + " has format version "
                        + json.path("formatVersion").asInt() + ", and this Brokerlab reads " + RunResult.FORMAT_VERSION
                        + "; use a newer Brokerlab");
            } else if (json.has("formatVersion") || file.endsWith(RunFiles.RESULT)) {
                requireFields(json);
                ours.putIfAbsent(real, RunFiles.read(file));
                order.add(real);
            } else if (OmbCsv.isResult(json)) {
                omb.putIfAbsent(
                        real,
                        OmbResult.read(root.relativize(file.toAbsolutePath().normalize()), json));
                order.add(real);
            } else if (json.isMissingNode()) {
                throw new IllegalArgumentException("it is empty");
            } else if (!named) {
                warnings.accept("Skipped " + file + ": it is not a result");
            }
        } catch (JsonProcessingException e) {
            damaged(
                    file,
                    e.getLocation() == null
                            ? "bad JSON"
                            : "bad JSON at line " + e.getLocation().getLineNr());
        } catch (IllegalArgumentException e) {
            damaged(file, String.valueOf(e.getMessage()));
        }
    }

    private void damaged(Path file, String cause) {
        problems.add(file + " is damaged (" + cause + "); copy it again, or move it away");
    }

    private static void requireFields(JsonNode json) {
        List<String> required = new ArrayList<>(REQUIRED);
        for (int i = 0; i < json.path("checks").size(); i++) {
            required.addAll(List.of("/checks/" + i + "/name", "/checks/" + i + "/verdict", "/checks/" + i + "/detail"));
        }
        for (int i = 0; i < json.path("phases").size(); i++) {
            required.addAll(List.of("/phases/" + i + "/name", "/phases/" + i + "/role", "/phases/" + i + "/summary"));
        }
        for (String field : required) {
            if (json.at(field).isMissingNode() || json.at(field).isNull()) {
                throw new IllegalArgumentException(
                        "it lacks " + field.substring(1).replace('/', '.'));
            }
        }
        if (!json.path("summary").valueStream().allMatch(JsonNode::isNumber)) {
            throw new IllegalArgumentException("its summary holds something that is not a number");
        }
    }

    /** Drops copies, and OMB-format twins of our own runs, whether they lie in {@code omb/} or elsewhere. */
    private List<RunResult> distinctRuns() {
        Set<Path> twinFolders = ours.keySet().stream()
                .map(file -> file.resolve("../../../omb").normalize())
                .collect(Collectors.toSet());
        Set<Object> seen = new HashSet<>();
        Set<Object> twins =
                ours.values().stream().map(SavedResults::fingerprint).collect(Collectors.toSet());
        List<RunResult> runs = new ArrayList<>();
        for (Path file : new LinkedHashSet<>(order)) {
            RunResult run = ours.get(file);
            if (run != null
                    && seen.add(List.of(run.spec().placement(), run.startedAt(), run.status() == Status.FAILED))) {
                runs.add(run);
            }
            RunResult imported = omb.get(file);
            if (imported != null
                    && !twinFolders.contains(file.getParent())
                    && !twins.contains(fingerprint(imported))
                    && seen.add(
                            List.of(imported.spec().workload(), imported.spec().driver(), imported.summary()))) {
                runs.add(imported);
            }
        }
        return runs;
    }

    /** Means of many samples do not agree to the last bit by chance. */
    private static Object fingerprint(RunResult run) {
        List<Optional<Double>> means = Stream.of(Names.SERVICE, Names.END_TO_END_BY_TIMESTAMP)
                .map(latency -> run.figure(Statistic.MEAN.of(latency)))
                .toList();
        return List.of(
                run.spec().placement().variant(), means.stream().allMatch(Optional::isEmpty) ? run.summary() : means);
    }
}
