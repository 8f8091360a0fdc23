package io.openmessaging.benchmark.study.execution;

import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.config.secret.CommandMask;
import io.openmessaging.benchmark.config.secret.OutputMask;
import io.openmessaging.benchmark.config.secret.Secrets;
import io.openmessaging.benchmark.run.fault.GivenFault;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.child.MaskedLog;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultReport;
import io.openmessaging.benchmark.spi.fault.Proof;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import io.openmessaging.benchmark.study.Hooks;
import io.openmessaging.benchmark.study.PlannedRun;
import io.openmessaging.benchmark.text.Quantities;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** Runs the user's commands for one run. Closing it ends whatever they left running. */
final class HookProcesses implements AutoCloseable {
    /**
     * Gives the command a process group, follows its output with a mark and its exit status, and ends the group when
     * standard input closes, which also happens when the JVM is killed. The sleep keeps the group's id from being
     * reused. The second cat takes the output of what outlives the run, which a closed pipe would kill.
     * What an undo has started, such as a server, is spared.
     */
    private static final String KEEPER = """
            exec > >(trap '' HUP INT TERM; cat; exec cat >/dev/null)
            set -m
            { bash -c "$1" 2>&1; printf '\\n%s\\n' "$2$?"; exec sleep 2147483647 >&-; } </dev/null &
            set +m
            exec >&-
            trap '' HUP INT TERM
            read -r order
            [[ $3 == spare && $order != stop ]] && { kill -TERM $!; exit; }
            kill -TERM -- -$!
            for _ in {1..200}; do kill -0 -- -$! || exit; sleep 0.05; done
            kill -KILL -- -$!
            """;

    private static final Duration STOP_LIMIT = Duration.ofSeconds(20);
    private static final int MAX_QUOTED_CHARS = 1_000;

    private final PlannedRun run;
    private final Path folder;
    private final List<Process> keepers = new ArrayList<>();
    private final List<MaskedLog> logs = new ArrayList<>();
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
            execute(hook, "before-each.log", false);
        }
    }

    List<GivenFault> faults() {
        return run.hooks().at().stream()
                .map(timed -> new GivenFault(timed.fault(), new CommandAction(timed)))
                .toList();
    }

    /** A command that is interrupted or hangs is stopped before this returns. */
    private void execute(Hooks.Hook hook, String logName, boolean outlivesRun) throws InterruptedException {
        CommandOutput output = new CommandOutput(new OutputMask(secrets::scrub));
        String ending;
        Process keeper = null;
        try {
            keeper = start(hook, output, folder.resolve(logName), outlivesRun);
            String code = output.status.get(run.hooks().limit().toMillis(), TimeUnit.MILLISECONDS);
            if ("0".equals(code)) {
                return;
            }
            ending = "exited with status " + code;
        } catch (TimeoutException e) {
            ending = "had not ended after " + Quantities.format(run.hooks().limit())
                    + "; end it with & to leave it running, or raise --command-timeout";
        } catch (IOException | ExecutionException e) {
            ending = "could not be run: " + BenchmarkException.describe(e);
        } finally {
            if (keeper != null && !output.status.isDone()) {
                stop(keeper);
            }
        }
        throw new BenchmarkException("the command " + ending + output.lastLine + " (see " + logName + ")");
    }

    private synchronized Process start(Hooks.Hook hook, CommandOutput output, Path log, boolean outlivesRun)
            throws IOException {
        if (closed) {
            throw new IOException("the run is over");
        }
        ProcessBuilder builder = new ProcessBuilder(
                        "bash", "-c", KEEPER, "keeper", hook.command(), output.mark, outlivesRun ? "spare" : "")
                .directory(hook.folder().toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().putAll(environment());
        Process keeper = builder.start();
        keepers.add(keeper);
        secrets.add(hook.command());
        logs.add(new MaskedLog(keeper.getInputStream(), log, output));
        return keeper;
    }

    private static void stop(Process keeper) {
        try (OutputStream orders = keeper.getOutputStream()) {
            orders.write("stop\n".getBytes(StandardCharsets.US_ASCII));
        } catch (IOException gone) {
            // It has ended by itself.
        }
        awaitEnd(keeper);
    }

    /** Joining, unlike {@code waitFor}, also waits after Ctrl-C. */
    private static void awaitEnd(Process keeper) {
        keeper.onExit()
                .completeOnTimeout(keeper, STOP_LIMIT.toSeconds(), TimeUnit.SECONDS)
                .join();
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

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        for (Process keeper : keepers) {
            keeper.getOutputStream().close();
        }
        keepers.forEach(HookProcesses::awaitEnd);
        logs.forEach(MaskedLog::close);
    }

    /** The {@code command} fault. Nothing is known of what it does, so the run looks for its proof. */
    private final class CommandAction implements FaultAction {
        private final Hooks.Timed timed;

        CommandAction(Hooks.Timed timed) {
            this.timed = timed;
        }

        /** With the folder, and those of the run's variables that it names, so that it works when pasted. */
        @Override
        public Optional<String> undoCommand() {
            return timed.undo().map(undo -> {
                StringBuilder line =
                        new StringBuilder("cd " + quoted(undo.folder().toString()) + "; ");
                new TreeMap<>(environment()).forEach((name, value) -> {
                    if (undo.command().contains(name)) {
                        line.append("export " + name + "=" + quoted(secrets.scrub(value)) + "; ");
                    }
                });
                return line
                        + CommandMask.of(undo.command(), new Secrets(run.spec().driver()))
                                .strip();
            });
        }

        private static String quoted(String word) {
            return word.matches("[\\w./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
        }

        @Override
        public void begin() throws InterruptedException {
            execute(timed.run(), timed.log(), false);
        }

        @Override
        public void end() throws InterruptedException {
            Optional<Hooks.Hook> undo = timed.undo();
            if (undo.isPresent()) {
                execute(undo.get(), timed.log(), true);
            }
        }

        @Override
        public FaultReport report(List<SystemEvent> seen) {
            return new FaultReport(Proof.unknown("it has run"), Map.of("output", timed.log()), Map.of());
        }
    }

    /** Takes a command's exit status out of its output, and masks the rest. */
    private static final class CommandOutput implements Function<String, Optional<String>> {
        final String mark = UUID.randomUUID().toString();
        final CompletableFuture<String> status = new CompletableFuture<>();
        /** Ready to follow a sentence. */
        volatile String lastLine = "";

        private final OutputMask mask;

        CommandOutput(OutputMask mask) {
            this.mask = mask;
        }

        @Override
        public Optional<String> apply(String line) {
            if (line.contains(mark)) {
                status.complete(line.substring(line.indexOf(mark) + mark.length()));
                return Optional.empty();
            }
            // The mark comes after a line end of its own, which mostly leaves an empty line.
            Optional<String> shown = mask.apply(line).filter(text -> !text.isBlank());
            shown.ifPresent(text -> lastLine = text.length() > MAX_QUOTED_CHARS ? "" : ": " + text.strip());
            return shown;
        }
    }
}
