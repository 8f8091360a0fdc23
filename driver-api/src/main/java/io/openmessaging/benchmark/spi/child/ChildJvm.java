package io.openmessaging.benchmark.spi.child;

import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A JVM that ends when this one does, even by {@code kill -9}. It ignores Ctrl-C, which is its parent's to handle. */
public final class ChildJvm implements AutoCloseable {
    /** Extra flags for every child, separated by spaces. They come last, so they win. */
    public static final String FLAGS_VARIABLE = "BENCHMARK_EMBEDDED_JVM_OPTS";

    // A JVM keeps ignoring the signals that were ignored when it started, so there is no moment at which it is exposed.
    private static final String IGNORE_TERMINAL = "trap '' INT HUP; exec \"$@\"";
    private static final Pattern ERROR = Pattern.compile("\\b(?:ERROR|FATAL)\\b|OutOfMemoryError|^#  ?SIG");
    private static final int LOG_TAIL_BYTES = 64 * 1024;

    private static volatile Supplier<Function<String, Optional<String>>> masks = () -> Optional::of;

    private final Process process;
    private final MaskedLog output;
    private final Path log;
    private final long logStart;

    /**
     * What to run.
     *
     * @param temp the child's temporary folder, where codecs unpack their native libraries; the caller removes it
     * @param log takes all output, masked, after what it already holds
     */
    public record Launch(
            Path javaHome,
            List<String> flags,
            List<String> classPath,
            String mainClass,
            List<String> arguments,
            Path temp,
            Path log) {}

    private ChildJvm(Process process, MaskedLog output, Path log, long logStart) {
        this.process = process;
        this.output = output;
        this.log = log;
        this.logStart = logStart;
    }

    /** For the framework, which knows the secrets: gives each later child a mask for its {@link MaskedLog}. */
    public static void maskLogsWith(Supplier<Function<String, Optional<String>>> newMask) {
        masks = newMask;
    }

    public static ChildJvm start(Launch launch) throws IOException {
        List<String> classPath = new ArrayList<>(launch.classPath());
        classPath.add(locationOf(ChildMain.class));
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", IGNORE_TERMINAL, "sh"));
        command.add(launch.javaHome().resolve("bin/java").toString());
        command.addAll(List.of(
                "-XX:-UsePerfData",
                "-XX:+ExitOnOutOfMemoryError",
                // A crash report holds the command line and pieces of memory. Its summary reaches the log.
                "-XX:ErrorFile=" + launch.temp().resolve("crash.log"),
                "--enable-native-access=ALL-UNNAMED",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-Dorg.slf4j.simpleLogger.showDateTime=true",
                "-Dorg.slf4j.simpleLogger.dateTimeFormat=HH:mm:ss.SSS",
                "-Djava.io.tmpdir=" + launch.temp()));
        command.addAll(launch.flags());
        command.addAll(flagsFromEnvironment());
        command.addAll(List.of(
                "-cp", String.join(File.pathSeparator, classPath), ChildMain.class.getName(), launch.mainClass()));
        command.addAll(launch.arguments());
        long logStart = launch.log().toFile().length();
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        try {
            return new ChildJvm(
                    process,
                    new MaskedLog(process.getInputStream(), launch.log(), masks.get()),
                    launch.log(),
                    logStart);
        } catch (IOException e) {
            process.destroyForcibly();
            throw e;
        }
    }

    public static List<String> flagsFromEnvironment() {
        String flags = System.getenv().getOrDefault(FLAGS_VARIABLE, "").strip();
        return flags.isEmpty() ? List.of() : List.of(flags.split("\\s+"));
    }

    /** The jar or folder that holds a class, for a child's class path. */
    public static String locationOf(Class<?> type) {
        try {
            return Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString();
        } catch (URISyntaxException e) {
            throw new IllegalStateException("Cannot locate " + type, e);
        }
    }

    /** A class path entry for the jars in {@code runtime/NAME}, of the installation or of a checkout's module. */
    public static String runtimeJars(String name, String module) {
        Path home = Path.of(System.getProperty("brokerlab.home", "")).toAbsolutePath();
        return Stream.of("runtime/" + name, module + "/target/runtime/" + name)
                .map(home::resolve)
                .filter(Files::isDirectory)
                .findFirst()
                .map(folder -> folder.resolve("*").toString())
                .orElseThrow(() -> new BenchmarkException("The jars of runtime/" + name + " are not under " + home
                        + "; unpack the whole archive, or build the checkout with 'mvn -Dquick -DskipTests package'"));
    }

    public long pid() {
        return process.pid();
    }

    /** Empty while it runs. */
    public OptionalInt exitStatus() {
        return process.isAlive() ? OptionalInt.empty() : OptionalInt.of(process.exitValue());
    }

    /** How it ended and why, in words that can follow its name. Empty while it runs. */
    public Optional<String> death() {
        if (process.isAlive()) {
            return Optional.empty();
        }
        int status = process.exitValue();
        String cause = switch (status) {
            case 128 + 9 -> "it was killed (SIGKILL), by a user or by the kernel for lack of memory";
            case 128 + 15 -> "it was told to stop (SIGTERM)";
            default -> causeInLog();
        };
        return Optional.of("exited with status " + status + ": " + cause + " (log: " + log + ")");
    }

    /** Sends SIGTERM, and does not wait. */
    public void terminate() {
        process.toHandle().destroy();
    }

    /** Sends SIGKILL, and does not wait. */
    public void kill() {
        // Process's own method would also close the pipe, with the last lines unread.
        process.toHandle().destroyForcibly();
    }

    /** Kills it and waits until it is gone, even on an interrupted thread. */
    @Override
    public void close() {
        kill();
        awaitExit(process);
        output.close();
    }

    /** Bounded, since a process that is stuck in disk I/O outlasts even SIGKILL. */
    static void awaitExit(Process process) {
        process.onExit().completeOnTimeout(process, 20, TimeUnit.SECONDS).join();
    }

    private String causeInLog() {
        output.close();
        try (RandomAccessFile file = new RandomAccessFile(log.toFile(), "r")) {
            long from = Math.max(logStart, file.length() - LOG_TAIL_BYTES);
            byte[] tail = new byte[(int) Math.max(0, file.length() - from)];
            file.seek(from);
            file.readFully(tail);
            return cause(new String(tail, StandardCharsets.UTF_8));
        } catch (IOException e) {
            return "its log cannot be read";
        }
    }

    private static String cause(String output) {
        List<String> lines = output.lines()
                .filter(line -> !line.isBlank() && !line.startsWith("\t"))
                .toList();
        for (int i = lines.size() - 1; i >= 0; i--) {
            String line = lines.get(i);
            if (line.startsWith(ChildMain.FAILED)) {
                return line.substring(ChildMain.FAILED.length());
            }
            if (ERROR.matcher(line).find()) {
                boolean thrown = i + 1 < lines.size() && lines.get(i + 1).matches("[\\w.$]+(Exception|Error)\\b.*");
                return thrown ? line + ": " + lines.get(i + 1) : line;
            }
        }
        // The JVM's own complaints, about a flag or a class version, take up to three lines.
        return lines.isEmpty()
                ? "it logged nothing"
                : String.join(" ", lines.subList(Math.max(0, lines.size() - 3), lines.size()));
    }
}
