package io.openmessaging.benchmark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.Benchmark;
import io.openmessaging.benchmark.analysis.Difference;
import io.openmessaging.benchmark.config.DescribedDriver;
import io.openmessaging.benchmark.config.secret.Fingerprints;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plants a different secret at each § of files, flags, variables and commands, and looks for it in all that comes out. */
class LeaksTest {
    /** How a value may hold a secret, where the key gives nothing away. */
    private static final List<String> FORMS = List.of(
            "§",
            "two words §",
            "p+ä/$§==",
            "token:§",
            "Authorization: Bearer §",
            "amqp://guest:§@localhost/",
            "https://localhost/hook/§?code=§",
            "Endpoint=sb://localhost/;Shared=§",
            "Module required user=\"u\" word=\"§\";");

    /** Each ¶ takes one of the forms. */
    private static final String DRIVER = """
            driverClass: %s
            harmlessKeys: [address, greeting]
            address: ['https://u:§@localhost/?code=§', 'u:a/§@localhost:1', 'host;password=§']
            greeting: hello ${LAB_API_TOKEN}
            foo: '¶'
            redisPass: '¶'
            password: '¶'
            filled: ${LAB_PLAIN}
            client:
              authentication: {plugin: x, data: '¶'}
              headers: ['¶', {name: '¶'}]
            §: 1
            pem: |
              -----BEGIN MADE-UP KEY-----
              §
              -----END MADE-UP KEY-----
            clientConfig: |
              # §
              vendor.license=¶
              ssl.keystore.key=-----BEGIN MADE-UP KEY-----
              §
              §/§==
              -----END MADE-UP KEY-----
            """.formatted(TalkativeDriver.class.getName());

    private static final String WORKLOAD =
            "subscriptionsPerTopic: 0\nmessageSize: 100\nproducerRate: 1000\ntestDuration: 200ms\nwarmupDuration: 0\n";

    private static final String STUDY = """
            drivers: d.yaml
            workloads: w.yaml
            parameters: {word: '§'}
            set: {driver.other: '¶'}
            labels: {api_key: '¶', note: 'see https://u:§@localhost/'}
            variants: {runs: {driver.mode: '¶'}, refused: {driver.refuse: '¶'}}
            beforeEach: 'set -x; : -u admin:§ --password §; echo $BROKERLAB_WORD $LAB_ACCESS_TOKEN'
            """;

    private static final List<String> FLAGS = List.of(
            "--set=driver.typed=¶",
            "--set=driver.clientConfig.typed.in=¶",
            "--variant=runs:driver.mode=¶",
            "--variant=refused:driver.refuse=¶",
            "--label=db_password=two §",
            "--label=dbPass=¶",
            "--label=source=https://localhost/?code=§",
            "--before-each=set -x; : curl -u admin:§ -H 'Authorization: Bearer §'",
            "--at=0s=no-such-command § || true");

    private final Path folder;
    private final Console console;
    private final Map<String, String> planted = new LinkedHashMap<>();
    private final StringBuilder printed = new StringBuilder();
    private Random random = new Random(0);

    LeaksTest(@TempDir Path folder) {
        this.folder = folder;
        console = new Console(folder);
    }

    @BeforeEach
    void writeFiles() throws IOException {
        console.write("w.yaml", WORKLOAD);
        console.write("sink.yaml", "driverClass: " + SinkDriver.class.getName());
    }

    private String plant(String text) {
        String formed = Pattern.compile("¶")
                .matcher(text)
                .replaceAll(any -> Matcher.quoteReplacement(FORMS.get(random.nextInt(FORMS.size()))));
        return Pattern.compile("§").matcher(formed).replaceAll(at -> {
            byte[] bytes = new byte[9 + 3 * random.nextInt(10)];
            random.nextBytes(bytes);
            String secret = Base64.getEncoder().encodeToString(bytes).replaceAll("[+/]", "x") + "7Q";
            planted.put(secret, formed.substring(formed.lastIndexOf('\n', at.start()) + 1, at.end()));
            return secret;
        });
    }

    private int run(String line, List<String> flags) {
        int status = console.run(line, flags.stream().map(this::plant).toArray(String[]::new));
        printed.append(console.out()).append(console.err());
        return status;
    }

    /** Where the secrets were planted that came out, even if cut short. */
    private List<String> leaks() throws IOException {
        Map<String, String> outputs = new LinkedHashMap<>(Map.of("the terminal", printed.toString()));
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (!file.toString().endsWith(".yaml")) {
                    outputs.put(file.toString(), new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
                }
            }
        }
        List<String> leaks = new ArrayList<>();
        planted.forEach((secret, place) -> outputs.forEach((name, text) -> {
            if (text.contains(secret.substring(0, 8))) {
                leaks.add(place + " in " + name);
            }
        }));
        return leaks;
    }

    private void runEveryCommand(String driver) throws IOException {
        console.write("d.yaml", plant(driver));
        console.write("w.yaml", plant(WORKLOAD + "§: 1\nnote: '¶'"));
        console.write("s.yaml", plant(STUDY));
        System.setProperty("LAB_API_TOKEN", plant("§"));
        System.setProperty("LAB_PLAIN", plant("¶"));
        try {
            assertThat(List.of(
                            run("-d d.yaml w.yaml --dry-run", FLAGS),
                            run("-d d.yaml w.yaml --results flags", FLAGS),
                            run("study s.yaml --results study", List.of("--set=word=§")),
                            run("doctor -d d.yaml", List.of("--set=driver.refuse=¶")),
                            run("report flags study --results merged", List.of())))
                    .as(console::err)
                    .containsExactly(0, 1, 1, 0, 0);
            run("compare flags study", List.of());
        } finally {
            System.clearProperty("LAB_API_TOKEN");
            System.clearProperty("LAB_PLAIN");
        }
        assertThat(folder.resolve("flags/benchmark.log")).content().contains("starting with", "***");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void noSecretComesOut(long seed) throws IOException {
        random = new Random(seed);
        runEveryCommand(DRIVER);

        assertThat(leaks()).isEmpty();
    }

    @Test
    void theSearchFindsAPlantedLeak() throws IOException {
        runEveryCommand(DRIVER.replace("[address,", "[leak, address,") + "leak: §");

        assertThat(leaks()).allMatch(leak -> leak.startsWith("leak: "));
        assertThat(String.join("\n", leaks())).contains("the terminal", "run.json", "report.html", "benchmark.log");
    }

    @Test
    void noRefusalQuotesASecret() throws IOException {
        console.write(
                "described.yaml",
                plant("driverClass: " + DescribedDriver.class.getName()
                        + "\nproducerConfig: |\n  §=bad\n  a.b=bad §\n  §\n§: ¶".replace("¶", "x")));
        console.write("broken.yaml", plant("a: \"§\nb: §"));
        for (String flag : List.of(
                "--set=§",
                "--set=§=1",
                "--set=password §",
                "--set=unknown=¶",
                "--label=§",
                "--at=curl -u a:§",
                "--pasword=§",
                "--seed=password=§",
                "--sweep=driver.mode=§,§",
                "--sweep=driver.token=§,§",
                "--workers=ftp://u:§@localhost:1/?code=§",
                "--drivers=described.yaml",
                "--drivers=broken.yaml")) {
            assertThat(run("-d sink.yaml w.yaml --dry-run", List.of(flag)))
                    .as(flag)
                    .isEqualTo(2);
        }

        assertThat(leaks()).isEmpty();
    }

    @Test
    void neitherTheEnvironmentNorTheJvmsFlagsComeOutAndAnotherKeyClaimsNoDifference() throws Exception {
        console.write(
                "d.yaml",
                plant(DRIVER.replace("hello ${LAB_API_TOKEN}", "hello")
                        .replace("${LAB_PLAIN}", "x")
                        .replace("§: 1", "")
                        .replaceFirst("(?s)clientConfig.*", "")));
        ProcessBuilder other = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        plant("-Dfoo=§"),
                        plant("-Djavax.net.ssl.keyStorePassword=§"),
                        plant("-XX:OnError=notify §"),
                        Benchmark.class.getName(),
                        "--drivers=d.yaml",
                        "w.yaml",
                        "--results=there",
                        "--before-each=env")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output.txt").toFile());
        other.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        Stream.of("LAB_ACCESS_TOKEN", "BENCHMARK_WORKER_TOKEN", Fingerprints.VARIABLE)
                .forEach(name -> other.environment().put(name, plant("§§§")));

        assertThat(other.start().waitFor())
                .as(Files.readString(folder.resolve("output.txt")))
                .isEqualTo(3);
        run("-d d.yaml w.yaml --results here", List.of());

        assertThat(leaks()).isEmpty();
        assertThat(console.results("here").get(0).spec().driver())
                .isNotEqualTo(console.results("there").get(0).spec().driver());
        assertThat(differences("here", "there")).isEmpty();
    }

    @Test
    void aCommandsLogIsMaskedAsItIsWrittenSoThatAKillLeavesNoSecret() throws IOException {
        console.write(
                "key.yaml",
                plant(
                        "-----BEGIN PRIVATE KEY-----\n§\n§==\n-----END PRIVATE KEY-----\nPicked up JAVA_TOOL_OPTIONS: -Da=§\n"));
        // The copy is what a kill at that moment would leave.
        String command = "echo § >/dev/stderr; cat key.yaml; echo done; log=$BROKERLAB_RUN_FOLDER/before-each.log;"
                + " until grep -q done \"$log\"; do sleep 0.05; done; cp \"$log\" copy.txt";

        assertThat(run("-d sink.yaml w.yaml --results out", List.of("--before-each=" + command)))
                .isZero();

        assertThat(folder.resolve("copy.txt"))
                .content()
                .startsWith("***\n***\nPicked up")
                .endsWith("done\n");
        assertThat(leaks()).isEmpty();
    }

    private List<String> differences(String one, String other) {
        return Difference.between(
                        console.results(one).get(0).spec(),
                        console.results(other).get(0).spec())
                .stream()
                .map(Difference::key)
                .toList();
    }

    @Test
    void comparisonsSeeWhatIsHiddenAndOnlyCredentialsMayChangeOnResuming() {
        String line =
                "-d sink.yaml w.yaml --set driver.same=a --set driver.mode=%s --set driver.token=%s --before-each=:;%s --%s";
        console.run(line.formatted("a", "a", ":", "results one"));
        console.run(line.formatted("b", "b", ":", "results two"));

        assertThat(differences("one", "two")).containsExactly("driver.mode", "driver.token");
        assertThat(List.of(
                        console.run(line.formatted("a", "b", ":", "resume one --dry-run")),
                        console.run(line.formatted("b", "a", ":", "resume one --dry-run")),
                        console.run(line.formatted("a", "a", "true", "resume one --dry-run"))))
                .containsExactly(0, 2, 2);
    }

    @Test
    void aSweepOfHiddenTextsNamesTheWayToShowThem() throws IOException {
        String line = "-d sink.yaml w.yaml --sweep driver.batch=1,2 --sweep driver.codec=lz4,zstd";

        assertThat(console.run(line)).isEqualTo(2);
        assertThat(console.err()).contains("--set driver.harmlessKeys=codec").doesNotContain("batch");
        assertThat(console.plan(line + " --set driver.harmlessKeys=codec").findValuesAsText("codec"))
                .containsExactly("lz4", "zstd", "lz4", "zstd");
    }

    @Test
    void aStrictDryRunRefusesAKeyThatIsIgnored() throws IOException {
        String line = "-d sink.yaml w.yaml --dry-run";
        assertThat(console.run(line + " --strict")).as(console::err).isZero();
        console.write("w.yaml", WORKLOAD + "colour: red");

        assertThat(List.of(console.run(line), console.run(line + " --strict"))).containsExactly(0, 2);
        assertThat(console.err()).contains("w.yaml:6: colour is not a known key");
    }

    @ParameterizedTest
    @ValueSource(strings = {"k%d: 1", "  k%d=1"})
    void sixtyThousandUnknownKeysAreRefusedInOneLine(String form) throws IOException {
        console.write(
                "d.yaml",
                IntStream.range(0, 60_000)
                        .mapToObj(form::formatted)
                        .collect(Collectors.joining(
                                "\n",
                                "driverClass: " + DescribedDriver.class.getName() + "\nproducerConfig: |\n",
                                "")));

        assertThat(console.run("-d d.yaml w.yaml --dry-run")).isEqualTo(2);
        assertThat(console.err()).hasLineCount(1).contains("d.yaml:", "over the limit of");
    }
}
