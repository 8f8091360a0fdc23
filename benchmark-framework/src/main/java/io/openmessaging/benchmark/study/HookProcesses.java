package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.config.Secrets;
import io.openmessaging.benchmark.load.Daemons;
import io.openmessaging.benchmark.run.recording.TimedAction;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.text.Quantities;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs the user's commands for one run. Closing it ends whatever they left running. */
final class HookProcesses implements AutoCloseable {
    /**
     * Gives the command a process group, prints its exit status, and ends the group when standard input closes, which
     * also happens when the JVM is killed. The sleep keeps the group's id from being reused.
     */
    private static final String KEEPER = """
            set -m
            { bash -c "$1" >>"$2" 2>&1; echo $?; exec sleep 2147483647; } </dev/null &
            set +m
            trap '' HUP INT TERM
            read -r _
            kill -TERM -- -$!
            for _ in {1..200}; do kill -0 -- -$! || exit; sleep 0.05; done
            kill -KILL -- -$!
            """;

    private static final Duration STOP_LIMIT = Duration.ofSeconds(20);
    private static final int TAIL_BYTES = 1_000;

    private final PlannedRun run;
    private final Path folder;
    private final List<Process> keepers = new ArrayList<>();
    private final List<Path> logs = new ArrayList<>();
    private final Secrets secrets;
    private boolean closed;

    HookProcesses(PlannedRun run, Path folder) {
        this.run = run;
        this.folder = folder.toAbsolutePath();
        this.secrets = new Secrets(run.spec().driver());
        run.values().forEach((key, value) -> {
            if (!run.spec().placement().swept().containsKey(key) && !key.matches("(?i)driver\\..*")) {
                secrets.add(value);
            }
        });
    }

    /** Throws a {@link BenchmarkException} with the cause when the command fails or hangs. */
    void beforeEach() throws InterruptedException {
        Hooks.Hook hook = run.hooks().beforeEach();
        if (hook != null) {
            execute(hook, "before-each.log");
        }
    }

    List<TimedAction> cues() {
        return run.hooks().at().stream()
                .map(timed -> new TimedAction(timed.name(), timed.time(), Duration.ZERO, () -> {
                    execute(timed.hook(), timed.name().replace(' ', '-') + ".log");
                    return () -> {};
                }))
                .toList();
    }

    private void execute(Hooks.Hook hook, String logName) throws InterruptedException {
        Path log = folder.resolve(logName);
        String ending;
        try {
            FutureTask<String> status =
                    new FutureTask<>(start(hook, log).inputReader(StandardCharsets.UTF_8)::readLine);
            Daemons.named("command").newThread(status).start();
            String code = status.get(run.hooks().limit().toMillis(), TimeUnit.MILLISECONDS);
            if ("0".equals(code)) {
                return;
            }
            ending = code == null ? "was killed" : "exited with status " + code;
        } catch (TimeoutException e) {
            ending = "had not ended after " + Quantities.format(run.hooks().limit())
                    + "; end it with & to leave it running, or raise --command-timeout";
        } catch (IOException | ExecutionException e) {
            ending = "could not be run: " + BenchmarkException.describe(e);
        }
        throw new BenchmarkException("the command " + ending + lastLine(log) + " (see " + logName + ")");
    }

    private synchronized Process start(Hooks.Hook hook, Path log) throws IOException {
        if (closed) {
            throw new IOException("the run is over");
        }
        ProcessBuilder builder = new ProcessBuilder("bash", "-c", KEEPER, "keeper", hook.command(), log.toString())
                .directory(hook.folder().toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().putAll(environment());
        Process keeper = builder.start();
        keepers.add(keeper);
        secrets.add(hook.command());
        logs.add(log);
        return keeper;
    }

    private Map<String, String> environment() {
        Placement place = run.spec().placement();
        Map<String, String> variables = new HashMap<>();
        run.values().forEach((key, value) -> variables.put(variable(key), value));
        variables.put("BROKERLAB_VARIANT", place.variant());
        variables.put("BROKERLAB_WORKLOAD", place.workload());
        variables.put("BROKERLAB_REPEAT", Integer.toString(place.repeat()));
        variables.put("BROKERLAB_RUN_FOLDER", folder.toString());
        return variables;
    }

    private static String variable(String key) {
        return "BROKERLAB_"
                + key.replaceAll("(?<=[a-z\\d])(?=[A-Z])|[^A-Za-z\\d]+", "_").toUpperCase(Locale.ROOT);
    }

    private String lastLine(Path log) {
        try (InputStream in = Files.newInputStream(log)) {
            long start = Math.max(0, Files.size(log) - TAIL_BYTES);
            in.skipNBytes(start);
            // The end of a secret would not be recognised.
            return new String(in.readNBytes(TAIL_BYTES), StandardCharsets.UTF_8)
                    .lines()
                    .skip(start == 0 ? 0 : 1)
                    .filter(line -> !line.isBlank())
                    .reduce((earlier, later) -> later)
                    .map(line -> ": " + secrets.scrub(line.strip()))
                    .orElse("");
        } catch (IOException e) {
            return "";
        }
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        for (Process keeper : keepers) {
            keeper.getOutputStream().close();
        }
        // join, unlike waitFor, also waits after Ctrl-C.
        keepers.forEach(keeper -> keeper.onExit()
                .completeOnTimeout(keeper, STOP_LIMIT.toSeconds(), TimeUnit.SECONDS)
                .join());
        for (Path log : logs) {
            if (Files.exists(log)) {
                scrub(log);
            }
        }
    }

    /** Commands write to a file, not to a pipe, since what they start may outlive this process. */
    private void scrub(Path log) throws IOException {
        try (BufferedReader raw =
                new BufferedReader(new InputStreamReader(Files.newInputStream(log), StandardCharsets.UTF_8))) {
            Files.delete(log);
            try (Writer clean = Files.newBufferedWriter(log)) {
                for (String line = raw.readLine(); line != null; line = raw.readLine()) {
                    clean.write(secrets.scrub(line) + "\n");
                }
            }
        }
    }
}
