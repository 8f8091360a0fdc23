package io.openmessaging.benchmark.study.execution;

import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.study.PlannedRun;
import io.openmessaging.benchmark.study.ResultsFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What earlier commands left of a study's runs. The latest attempt at each run stays a result, and so does each that failed or was steered. */
final class Attempts {
    private final Map<Integer, Attempt> latest = new HashMap<>();
    private final List<RunResult> keptEarlier = new ArrayList<>();

    private record Attempt(Path file, RunResult result) {}

    private Attempts() {}

    static Attempts none() {
        return new Attempts();
    }

    /** A damaged file counts as no attempt. */
    static Attempts in(ResultsFolder folder, String study, UnaryOperator<RunResult> pricing, Consumer<String> warnings)
            throws IOException {
        Attempts attempts = new Attempts();
        for (Path file : folder.runFiles(RunFiles.RESULT)) {
            RunResult result;
            try {
                result = RunFiles.read(file, warnings);
            } catch (IOException e) {
                warnings.accept(e.getMessage() + ", so its run counts as not done");
                continue;
            }
            if (result.spec().placement().study().equals(study)) {
                attempts.add(file, pricing.apply(result));
            }
        }
        return attempts;
    }

    Optional<Path> latestFile(int number) {
        return Optional.ofNullable(latest.get(number)).map(Attempt::file);
    }

    /** An attempt that was cut short from outside says nothing of the system: it keeps its files, under a name that no report reads. */
    void add(Path file, RunResult result) throws IOException {
        Attempt earlier = latest.put(result.spec().placement().number(), new Attempt(file, result));
        if (earlier != null
                && (earlier.result().status() == Status.FAILED
                        || earlier.result().completed())) {
            keptEarlier.add(earlier.result());
        } else if (earlier != null) {
            Files.move(
                    earlier.file(),
                    earlier.file().resolveSibling(RunFiles.SUPERSEDED),
                    StandardCopyOption.REPLACE_EXISTING);
        }
    }

    /** The runs that have not completed as planned. One that failed a check is complete: trying until it passes would hide it. */
    List<PlannedRun> remaining(List<PlannedRun> plan) {
        return plan.stream()
                .filter(run -> {
                    Attempt attempt = latest.get(run.spec().placement().number());
                    return attempt == null || !attempt.result().completedAsPlanned();
                })
                .toList();
    }

    /** In the plan's order. */
    List<RunResult> results() {
        return Stream.concat(keptEarlier.stream(), latest.values().stream().map(Attempt::result))
                .sorted(Comparator.comparingInt(run -> run.spec().placement().number()))
                .toList();
    }
}
