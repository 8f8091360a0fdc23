package io.openmessaging.benchmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.openmessaging.benchmark.ManualTest;
import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs each indented command of the manual, in one folder and in the reader's order. Flags that make it small are added
 * to what is written. {@code -Dmanual=REGEX} picks commands.
 */
@Tag("long")
class ManualIT {
    private static final Pattern COMMAND = Pattern.compile("(?m)^ {4,}bin/benchmark ((?:.*\\\\\\n)*.*)");
    private static final String BRIEF = "--warmup 0 --duration 1s";
    private static final String ONE_REPLICA =
            " --set driver.replicationFactor=1 --set driver.topicConfig.min.insync.replicas=1";
    private static final String ONE_RUN = "--quick --only 1 --warmup 0";

    /** The first entry whose key is found in a command gives its added flags. */
    private static final List<Map.Entry<String, String>> MINIATURES = List.of(
            Map.entry("^(clean|compare|doctor|report|steer) |store-check", ""),
            Map.entry("^capture ", "--duration 4s --topics " + ReadersSite.TOPIC),
            Map.entry("studies/operations", ONE_RUN + " --duration 20s --variant 'deploy (classic protocol)'"),
            Map.entry("studies/(sizing|cost)", ONE_RUN + " --duration 1s"),
            Map.entry("studies/smc", ONE_RUN + " --duration 1s --set bandwidth=1Mbit/s" + ONE_REPLICA),
            Map.entry("studies/tiered", "--quick --part store-check"),
            Map.entry("^study ", ONE_RUN + " --duration 1s" + ONE_REPLICA),
            Map.entry(
                    "tiered-cold-read", BRIEF + " --set consumerBacklogSize=4MiB --set producerRate=200" + ONE_REPLICA),
            Map.entry("--drivers", BRIEF + ONE_REPLICA),
            Map.entry("", BRIEF));

    /** A search cannot be made short, so it is interrupted once it has saved some load. */
    private static final Pattern SEARCH = Pattern.compile("=search|producerRate=0");

    @TempDir
    static Path folder;

    private static ReadersSite site;

    @BeforeAll
    static void setUp() throws IOException {
        site = new ReadersSite(folder);
    }

    @AfterAll
    static void tearDown() {
        site.close();
    }

    @TestFactory
    @Timeout(3600)
    Stream<DynamicTest> everyCommandWorks() throws IOException {
        List<Path> pages = new ArrayList<>(ManualTest.pages());
        pages.add(0, pages.get(0).resolveSibling("docs/tutorial.md"));
        StringBuilder manual = new StringBuilder();
        for (Path page : pages) {
            manual.append(Files.readString(page));
        }
        List<String> commands = COMMAND.matcher(manual)
                .results()
                .map(found -> found.group(1))
                .distinct()
                .toList();
        assertThat(commands).isNotEmpty();
        return commands.stream()
                .filter(Pattern.compile(System.getProperty("manual", "")).asPredicate())
                .map(command -> dynamicTest(command, () -> run(command)));
    }

    private static void run(String command) throws Exception {
        if (command.startsWith("steer ")) {
            steer(command);
            return;
        }
        Map<String, String> variables = site.variables(command.contains("--command-config"));
        String smaller = MINIATURES.stream()
                .filter(entry ->
                        Pattern.compile(entry.getKey()).matcher(command).find())
                .findFirst()
                .orElseThrow()
                .getValue();
        String written = smaller.contains("--duration") ? command.replaceAll("--duration \\S+", "") : command;
        try (Launch launch = new Launch(
                folder, "benchmark", words(written.replace("--quick", "") + " " + smaller, variables), variables)) {
            List<Path> before = launch.find(RunFiles.RESULT);
            if (SEARCH.matcher(command).find()) {
                await().atMost(Launch.PATIENCE)
                        .failFast(() -> assertThat(launch.process().isAlive())
                                .as(launch::output)
                                .isTrue())
                        .until(() -> added(launch, before).stream()
                                .anyMatch(run -> run.totals().acknowledged() > 0));
                launch.process().destroy();
                launch.assertExits(143);
                return;
            }
            // A miniature may miss an objective, or be too short to tell.
            launch.assertExits(0, 3, 4);
            assertThat(added(launch, before))
                    .as(launch::output)
                    .flatExtracting(RunResult::checks)
                    .noneMatch(check -> check.verdict() == Check.Verdict.FAIL);
        }
    }

    private static void steer(String command) throws Exception {
        Map<String, String> variables = site.variables(false);
        List<String> words = words(command, variables);
        Path steered = Files.createDirectories(folder.resolve("steered"));
        String run = "--bootstrap-servers $BROKERS --warmup 0 --duration 10m workloads/quickstart.yaml --results "
                + words.get(1);
        Path other = Files.createDirectories(folder.resolve("steering"));
        try (Launch running = new Launch(steered, "benchmark", words(run, variables), variables)) {
            running.awaitMeasured(1);
            Files.createSymbolicLink(other.resolve("results"), steered.resolve("results"));
            try (Launch steering = new Launch(other, "benchmark", words, variables)) {
                steering.assertExits(0);
            }
            running.process().destroy();
            running.assertExits(143);
        }
    }

    private static List<RunResult> added(Launch launch, List<Path> before) throws IOException {
        List<RunResult> runs = new ArrayList<>();
        for (Path file : launch.find(RunFiles.RESULT)) {
            if (!before.contains(file)) {
                runs.add(RunFiles.read(file));
            }
        }
        return runs;
    }

    /** As the reader's shell splits them. */
    private static List<String> words(String line, Map<String, String> variables) throws IOException {
        ProcessBuilder bash = new ProcessBuilder("bash", "-uc", "printf '%s\\n' " + line)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        bash.environment().putAll(variables);
        return bash.start().inputReader(StandardCharsets.UTF_8).lines().toList();
    }
}
