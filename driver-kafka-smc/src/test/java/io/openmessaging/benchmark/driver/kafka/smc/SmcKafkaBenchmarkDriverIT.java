package io.openmessaging.benchmark.driver.kafka.smc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.KafkaEmbedding;
import io.openmessaging.benchmark.embedded.kafka.EmbeddedKafkaProvider;
import io.openmessaging.benchmark.smc.SmcChannels;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.Settings;
import java.io.File;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What any Linux host can show. SMC itself is tested by .ci/smc, in the guest. */
class SmcKafkaBenchmarkDriverIT {
    private static Service broker;
    private static Settings file;

    @BeforeAll
    static void startBroker(@TempDir Path logs) {
        assumeTrue(Files.exists(Path.of("/proc/net/tcp")));
        broker = new EmbeddedKafkaProvider().start(Settings.EMPTY.with("heap", "256M"), logs);
        file = KafkaEmbedding.pointedAt(Settings.EMPTY.with("replicationFactor", 1), broker.address());
    }

    @AfterAll
    static void stopBroker() {
        if (broker != null) {
            broker.close();
        }
    }

    @Test
    void theTcpSidePassesOnWhatTheRealKernelReports() throws Exception {
        Probe probe = run(file.with("transport", "tcp"));
        Check check = new KafkaBenchmarkDriver()
                .judge(probe.evidence().get(0), Map.of())
                .get(0);
        assertThat(check.detail()).matches("TCP on (\\d+) of \\1 connections \\(\\1 from this worker\\)");
        assertThat(check.verdict()).isEqualTo(Check.Verdict.PASS);
    }

    @Test
    void aFallbackThatIsAllowedRunsAndIsLabelled() throws Exception {
        Settings lenient = file.with("allowFallback", true);
        assertThat(verdicts(lenient)).contains(Check.Verdict.WARN).doesNotContain(Check.Verdict.FAIL);

        Probe probe = run(lenient);
        assertThat(new KafkaBenchmarkDriver()
                        .judge(probe.evidence().get(0), Map.of())
                        .get(0)
                        .verdict())
                .isEqualTo(Check.Verdict.WARN);
        assertThat(probe.facts()).containsEntry(Probe.RAN_AS, "TCP");
    }

    @Test
    void otherwiseThePreflightRefuses() {
        assertThat(verdicts(file)).contains(Check.Verdict.FAIL);
    }

    @Test
    void aHostWithoutSmcStartsNoBrokers() {
        assumeTrue(SmcChannels.refusal().isPresent());
        assertThatThrownBy(() -> new SmcKafkaBenchmarkDriver().embed(file, Demand.MINIMAL, (kind, request) -> broker))
                .hasMessageContainingAll("gives no SMC sockets", "modprobe smc", "allowFallback");
    }

    @Test
    void bothDriversRefuseSuchAHostBeforeAStudyStarts() {
        assumeTrue(SmcChannels.refusal().isPresent());
        for (KafkaBenchmarkDriver driver : List.of(new SmcKafkaBenchmarkDriver(), new SmcKafkaWireDriver())) {
            driver.checkHost(file.with("transport", "tcp"));
            driver.checkHost(file.with("allowFallback", true));
            assertThatThrownBy(() -> driver.checkHost(file)).hasMessageContaining("gives no SMC sockets");
        }
    }

    @ParameterizedTest
    @CsvSource({"127.0.0.1:9092, INET", "[::1]:9092, INET6", "nonsense, INET", "a:99999, INET"})
    void socketsAreIpv4UnlessTheBrokersAreNot(String servers, StandardProtocolFamily family) {
        assertThat(BrokerPorts.family(KafkaDriverFile.withBootstrapServers(Settings.EMPTY, servers)))
                .isEqualTo(family);
    }

    @Test
    void theTwinFilesDifferOnlyInTransport() throws IOException {
        assertThat(Settings.read(new File("kafka-smc.yaml")).with("transport", "tcp"))
                .isEqualTo(Settings.read(new File("kafka-tcp.yaml")));
    }

    private static List<Check.Verdict> verdicts(Settings settings) {
        return new SmcKafkaBenchmarkDriver()
                .preflight(settings, Demand.MINIMAL).stream()
                        .map(Check::verdict)
                        .toList();
    }

    private static Probe run(Settings settings) throws Exception {
        try (SmcKafkaBenchmarkDriver driver = new SmcKafkaBenchmarkDriver()) {
            driver.initialize(settings);
            String topic = UUID.randomUUID().toString();
            driver.createTopic(topic, 1).get();
            try (BenchmarkProducer producer = driver.createProducer(topic).get()) {
                Probe probe = driver.probes(List.of(topic), false).stream()
                        .filter(one -> one.name().equals("transport"))
                        .findAny()
                        .orElseThrow();
                for (int i = 0; i < 2; i++) {
                    producer.sendAsync(Optional.empty(), new byte[10]).get();
                    probe.sample(null);
                }
                return probe;
            }
        }
    }
}
