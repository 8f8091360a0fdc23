package io.openmessaging.benchmark.cli;

import com.beust.jcommander.Parameter;
import com.beust.jcommander.Parameters;
import io.openmessaging.benchmark.capture.CapturedWorkload;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.file.CommandConfig;
import io.openmessaging.benchmark.config.file.DriverFile;
import io.openmessaging.benchmark.config.file.Drivers;
import io.openmessaging.benchmark.config.file.TargetSystem;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.report.terminal.Logging;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.result.WholeFile;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.capture.TrafficWatch;
import io.openmessaging.benchmark.spi.capture.WatchesTraffic;
import io.openmessaging.benchmark.text.Quantities;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Watches a running system, and writes a workload that imitates its traffic. */
@Parameters(separators = "=")
final class CaptureCommand implements Subcommand {
    private static final Duration SHORTEST = Duration.ofSeconds(1);
    private static final Duration LONGEST = Duration.ofDays(7);

    @Parameter(splitter = FlagParser.Unsplit.class)
    private List<String> strayWords = new ArrayList<>();

    @Parameter(
            names = {"-o", "--output"},
            placeholder = "FILE",
            description = "The workload to write, which must not exist. Required.")
    private @Nullable String output;

    @Parameter(names = "--bootstrap-servers", placeholder = "LIST", description = "The cluster to watch.")
    private @Nullable String bootstrapServers;

    @Parameter(
            names = CommandConfig.FLAG,
            placeholder = "FILE",
            description = "A `client.properties` with the credentials.")
    private @Nullable String commandConfig;

    @Parameter(
            names = {"-d", "--drivers"},
            placeholder = "FILE",
            description = "A driver file that leads to the cluster.")
    private @Nullable String driverFile;

    @Parameter(
            names = "--topics",
            placeholder = "REGEX",
            description = "Watch the topics whose whole name matches. Default: all but internal ones.")
    private String topics = ".*";

    @Parameter(names = "--duration", placeholder = "TIME", description = "How long to watch. Default: `1m`.")
    private String duration = "1m";

    @Override
    public String synopsis() {
        return "capture [flags] -o FILE";
    }

    @Override
    public String summary() {
        return "Watch a running cluster, only reading, and write a workload that imitates its traffic.";
    }

    @Override
    public ExitStatus run(Shell shell, FlagParser given) throws InterruptedException {
        if (output == null || output.isBlank() || !strayWords.isEmpty()) {
            throw new BadInputException("name the one file to write with -o, as in: capture -o mine.yaml");
        }
        Path file = newFile(shell.folder(), output);
        Duration time = time();
        Predicate<String> wanted = wanted();
        Settings driver = driver(shell);
        CapturedWorkload workload;
        try (TrafficWatch watch = open(driver, wanted)) {
            // This also makes the connections, which would put the first timed reading late.
            int count = watch.positions().size();
            if (count == 0) {
                throw new BadInputException(
                        given.isGiven("--topics")
                                ? "--topics: the whole name of no topic that this user may describe matches '" + topics
                                        + "'; for a prefix, write 'orders.*'"
                                : "the cluster has no topic that this user may describe; check the address and the user's rights");
            }
            shell.out()
                    .println("Watching " + Text.count(count, "topic") + " for " + Quantities.format(time)
                            + ". Ctrl-C ends that early, and keeps what was seen.");
            shell.out().flush();
            workload = CapturedWorkload.of(watch, time, Clock.SYSTEM);
            workload.gaps().forEach(gap -> shell.warning(Text.plain(gap)));
            write(file, workload.text());
        } catch (BadInputException e) {
            throw e;
        } catch (BenchmarkException e) {
            shell.error(BenchmarkException.describe(e));
            return ExitStatus.BROKE;
        }
        shell.out().println("Wrote " + output + ": " + workload.summary() + ".");
        shell.out()
                .println("Check its guesses. Then, on the cluster that you are considering:\n  "
                        + Text.command(List.of("--bootstrap-servers", "HOST:PORT", "--set", "scale=search", output)));
        return workload.cutShort() ? ExitStatus.INTERRUPTED : ExitStatus.VALID;
    }

    /** Checked first, so that no watch is in vain. */
    private static Path newFile(Path folder, String name) {
        Path file = folder.resolve(name);
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new BadInputException("-o: " + name + " exists, and capture overwrites nothing; choose another name");
        }
        Path parent = file.getParent();
        if (parent == null || !Files.isDirectory(parent) || !Files.isWritable(parent)) {
            throw new BadInputException(
                    "-o: " + parent + " is no folder that can be written to; create it, or choose another");
        }
        return file;
    }

    /** A file that has appeared meanwhile is spared too. */
    private static void write(Path file, String text) {
        try {
            if (!file.toFile().createNewFile()) {
                Path other = WholeFile.writeNew(
                        Objects.requireNonNull(file.getParent()),
                        "captured",
                        ".yaml",
                        text.getBytes(StandardCharsets.UTF_8));
                throw new BenchmarkException(file + " has appeared meanwhile, so the workload is in " + other);
            }
        } catch (IOException e) {
            throw WholeFile.cannotWrite(file, e);
        }
        WholeFile.write(file, text.getBytes(StandardCharsets.UTF_8));
    }

    private Duration time() {
        try {
            Duration time = Quantities.duration(duration);
            if (time.compareTo(SHORTEST) < 0 || time.compareTo(LONGEST) > 0) {
                throw new IllegalArgumentException("'" + duration + "' is out of range; write from 1s to 7d");
            }
            return time;
        } catch (IllegalArgumentException e) {
            throw new BadInputException("--duration: " + e.getMessage());
        }
    }

    private Predicate<String> wanted() {
        try {
            return Pattern.compile(topics).asMatchPredicate();
        } catch (PatternSyntaxException e) {
            throw new BadInputException("--topics: '" + topics + "' is no regular expression (" + e.getDescription()
                    + "); write it like 'orders.*|clicks'");
        }
    }

    private Settings driver(Shell shell) {
        TargetSystem target = TargetSystem.of(false, bootstrapServers, commandConfig, shell.folder());
        InputFile file = Optional.ofNullable(driverFile)
                .map(name -> InputFile.locate(name, shell.folder()))
                .or(() -> target.defaultDrivers().stream().findFirst())
                .orElseThrow(() -> new BadInputException(
                        "no cluster is named; add --bootstrap-servers HOST:PORT, or --command-config FILE"));
        Problems problems = new Problems();
        Optional<Settings> driver = DriverFile.read(file).resolve(List.of(), target, Demand.MINIMAL, problems);
        problems.throwErrors();
        Logging.hideSecretsOf(driver.orElseThrow());
        return driver.orElseThrow();
    }

    private static TrafficWatch open(Settings driver, Predicate<String> wanted) throws InterruptedException {
        if (!(Drivers.instantiate(driver) instanceof WatchesTraffic able)) {
            throw new BadInputException("--drivers: this driver cannot capture, since it does not implement "
                    + WatchesTraffic.class.getSimpleName() + "; write the workload by hand");
        }
        try {
            return able.watch(driver, wanted);
        } catch (BenchmarkException e) {
            throw new BadInputException(BenchmarkException.describe(e));
        }
    }
}
