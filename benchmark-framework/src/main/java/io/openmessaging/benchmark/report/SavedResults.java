package io.openmessaging.benchmark.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.report.omb.OmbCsv;
import io.openmessaging.benchmark.report.omb.OmbResult;
import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.result.read.FileSearch;
import io.openmessaging.benchmark.study.ResultsFolder;
import java.io.IOException;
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
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Loads runs from any mix of result folders, {@code run.json} files and OMB's JSON files. Each run counts once. */
public final class SavedResults {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private final Path root;
    private final Consumer<String> warnings;
    private final Map<Path, RunResult> ours = new LinkedHashMap<>();
    private final Map<Path, RunResult> omb = new LinkedHashMap<>();
    private final List<Path> order = new ArrayList<>();
    private final Map<Path, String> damage = new LinkedHashMap<>();

    private SavedResults(Path root, Consumer<String> warnings) {
        this.root = root;
        this.warnings = warnings;
    }

    /**
     * In the order of the paths, and by name within a folder. A path that gives no run is an error.
     *
     * @param warnings told of what was passed over, and why
     * @param lost given the name of each result that is damaged, since statistics over the rest would look complete
     */
    public static List<RunResult> load(List<Path> paths, Consumer<String> warnings, Consumer<String> lost)
            throws IOException {
        return load(paths, warnings, lost, (run, folder) -> {});
    }

    /** Also tells of each run's results folder, by its real path. */
    public static List<RunResult> load(
            List<Path> paths, Consumer<String> warnings, Consumer<String> lost, BiConsumer<RunResult, Path> folders)
            throws IOException {
        SavedResults saved = new SavedResults(commonFolder(paths), warnings);
        for (Path path : paths) {
            saved.add(path);
        }
        saved.damage.forEach((file, cause) -> {
            warnings.accept(cause);
            lost.accept(saved.nameOf(file).toString());
        });

        saved.ours.forEach((file, run) -> folders.accept(run, resultsFolder(file)));
        saved.omb.forEach((file, run) -> folders.accept(run, file.resolve("..").normalize()));
        return saved.distinctRuns();
    }

    private static Path resultsFolder(Path file) {
        return file.resolve(file.resolve("../..").normalize().endsWith("runs") ? "../../.." : "..")
                .normalize();
    }

    /** Files are named from here, so that a report shows no more of this machine's paths than it needs. */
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

    private Path nameOf(Path file) {
        return root.relativize(file.toAbsolutePath().normalize());
    }

    private void add(Path path) throws IOException {
        if (!Files.exists(path)) {
            throw new BadInputException(path + ": no such file or folder");
        }
        int known = order.size();
        for (Path file : FileSearch.under(path, warnings)) {
            String name = String.valueOf(file.getFileName());
            if (file.equals(path)
                    || (name.endsWith(".json") && !name.startsWith(".") && !name.equals(ResultsFolder.COMPARISON))) {
                try {
                    read(file);
                } catch (IOException e) {
                    damage.put(file, e.getMessage() + "; copy it again, or move it away");
                }
            }
        }
        if (order.size() == known) {
            List<String> lines = new ArrayList<>(damage.values());
            lines.add(path + " holds no results; name a results folder, a run.json or one of OMB's JSON files");
            throw new BadInputException(String.join("\n", lines));
        }
    }

    private void read(Path file) throws IOException {
        Path real = file.toRealPath();
        if (ours.containsKey(real) || omb.containsKey(real)) {
            order.add(real);
        } else if (file.endsWith(RunFiles.RESULT) || FileSearch.hasKeys(file, "formatVersion", "startedAt", "spec")) {
            ours.put(real, RunFiles.read(file, warnings));
            order.add(real);
        } else if (FileSearch.hasKeys(file, "publishRate")) {
            omb.put(real, readOmb(file));
            order.add(real);
        } else {
            warnings.accept("Skipped " + file + ": it is not a result");
        }
    }

    private RunResult readOmb(Path file) throws IOException {
        try {
            JsonNode json = JSON.readTree(file.toFile());
            if (!OmbCsv.isResult(json)) {
                throw new IllegalArgumentException("it lacks the rates");
            }
            return OmbResult.read(nameOf(file), json);
        } catch (JsonProcessingException | IllegalArgumentException e) {
            throw new IOException(
                    file + " is damaged (" + (e instanceof JsonProcessingException ? "bad JSON" : e.getMessage()) + ")",
                    e);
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
