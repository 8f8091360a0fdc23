package io.openmessaging.benchmark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.beust.jcommander.Parameter;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.config.file.DriverFile;
import io.openmessaging.benchmark.config.file.Drivers;
import io.openmessaging.benchmark.config.workload.WorkloadFile;
import io.openmessaging.benchmark.spi.Configurable;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Keeps the schemas, completion and reference in step with the code. A failure leaves the new files in target/generated. */
class EditorFilesTest {
    private static final Path HOME = Path.of(System.getProperty("brokerlab.home"));
    private static final String COMPLETION = "completion/benchmark.bash";
    private static final String MARK = "# The rest is generated.\n";

    @Test
    void theShippedFilesAreThoseThatTheKeyTablesGive() throws IOException {
        String script = Files.readString(HOME.resolve(COMPLETION));
        Map<String, String> expected = Map.of(
                "schemas/workload.json",
                json(Schemas.workload()),
                "schemas/driver.json",
                json(Schemas.driver(driverKeys())),
                "schemas/study.json",
                json(Schemas.study()),
                "schemas/workers.json",
                json(Schemas.workers()),
                "schemas/prices.json",
                json(Schemas.prices()),
                COMPLETION,
                script.substring(0, script.indexOf(MARK)) + MARK + words(),
                "docs/reference/commands.md",
                ReferencePages.commands(),
                "docs/reference/keys.md",
                ReferencePages.keys(driverKeys()));
        List<String> stale = new ArrayList<>();
        for (Map.Entry<String, String> file : expected.entrySet()) {
            Path fresh = HOME.resolve("distribution/target/generated").resolve(file.getKey());
            Files.createDirectories(fresh.getParent());
            Files.writeString(fresh, file.getValue());
            Path shipped = HOME.resolve(file.getKey());
            if (!Files.exists(shipped) || Files.mismatch(shipped, fresh) >= 0) {
                stale.add(file.getKey());
            }
        }

        assertThat(stale)
                .as("To update these: cp -r distribution/target/generated/* .")
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            stu                | study
            study --qui        | --quick
            --qui              |
            compare --max-     | --max-regression
            --set messageCou   | messageCount=
            steer d --set s    | scale= streams.
            """)
    void bashCompletes(String typed, String offered) throws Exception {
        String script = "source \"$1\"; COMP_WORDS=(benchmark $2); COMP_CWORD=$((${#COMP_WORDS[@]} - 1));"
                + " _brokerlab; echo ${COMPREPLY[@]}";
        Process bash = new ProcessBuilder(
                        "bash", "-c", script, "bash", HOME.resolve(COMPLETION).toString(), typed)
                .start();

        assertThat(bash.inputReader(StandardCharsets.UTF_8).readLine()).isEqualTo(Objects.toString(offered, ""));
    }

    private static String json(Map<String, Object> schema) throws IOException {
        return new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(schema) + "\n";
    }

    /** Of every driver that has a file in the installation. */
    private static List<Key> driverKeys() throws IOException {
        List<Key> keys = new ArrayList<>(DriverFile.OWN_KEYS);
        try (Stream<Path> files = Files.walk(HOME, 2)) {
            for (Path file : files.filter(
                            path -> HOME.relativize(path).toString().matches("driver-.*\\.yaml"))
                    .sorted(Comparator.comparing(Path::getParent).thenComparing(Comparator.naturalOrder()))
                    .toList()) {
                if (Drivers.instantiate(Settings.read(file.toFile())) instanceof Configurable driver) {
                    keys.addAll(driver.keys());
                }
            }
        }
        return keys;
    }

    private static String words() {
        StringBuilder text = new StringBuilder("_brokerlab_words() {\n  case $1 in\n");
        List<String> names = new ArrayList<>();
        for (Subcommand command : CommandLine.commands()) {
            String name = command instanceof DefaultCommand
                    ? "run"
                    : command.synopsis().split(" ", 2)[0];
            names.add(name);
            List<Parameter> flags = new FlagParser(command, new CommandLine.GeneralFlags()).flags();
            text.append(line(name, flags.stream().map(FlagParser::longName)));
        }
        return text.append(line("commands", names.stream().skip(1)))
                .append(line("keys", WorkloadFile.keys().stream().map(key -> key.name() + "=")))
                .append("  esac\n}\n")
                .toString();
    }

    private static String line(String name, Stream<String> words) {
        return "    " + name + ") echo " + words.collect(Collectors.joining(" ")) + " ;;\n";
    }
}
