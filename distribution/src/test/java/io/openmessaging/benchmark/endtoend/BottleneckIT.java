package io.openmessaging.benchmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.openmessaging.benchmark.check.bottleneck.Diagnosis;
import io.openmessaging.benchmark.result.Bottleneck;
import io.openmessaging.benchmark.result.Bottleneck.Limit;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.result.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Plants three limits in turn on one flat-out run, and judges the seconds of each as a phase. */
@EnabledOnOs(OS.LINUX)
@Tag("long")
class BottleneckIT {
    @TempDir
    Path folder;

    private record Stretch(int from, int to) {}

    @Test
    void aStarvedGeneratorAStarvedBrokerAndAQuotaAreEachNamed() throws Exception {
        assumeTrue(Runtime.getRuntime().availableProcessors() > 1, "holding a process to one CPU needs a second");
        String all = Files.readString(Path.of("/proc/self/status"))
                .replaceFirst("(?s).*Cpus_allowed_list:\\s*(\\S+).*", "$1");
        String one = all.replaceFirst("\\D.*", "");
        try (Launch launch = new Launch(
                folder,
                "--details --embedded --set driver.replicationFactor=1 --set producerRate=max"
                        + " -d driver-kafka/kafka-no-linger.yaml --warmup 0 --duration 10m workloads/quickstart.yaml")) {
            // After the broker has started, so that it does not inherit the limit.
            ProcessHandle broker = await().atMost(Launch.PATIENCE)
                    .until(
                            () -> launch.process()
                                    .children()
                                    .filter(BottleneckIT::isBroker)
                                    .findFirst(),
                            Optional::isPresent)
                    .orElseThrow();
            pin(launch.process().pid(), one);
            String address = launch.awaitMeasured(1)
                    .environment()
                    .facts()
                    .get("kafka-client")
                    .get("kafka.cluster.hosts");

            Stretch starvedGenerator;
            Stretch starvedBroker;
            // Takes part of that one CPU, for as long as this JVM lives.
            Process rival =
                    new ProcessBuilder("taskset", "-c", one, "sh", "-c", "while kill -0 $PPID; do :; done").start();
            try {
                starvedGenerator = nextSeconds(launch);
                pin(launch.process().pid(), all);
                pin(broker.pid(), one);
                starvedBroker = nextSeconds(launch);
                pin(broker.pid(), all);
            } finally {
                rival.destroyForcibly();
            }
            int quotaFrom = samples(launch).size() + 1;
            limitProducers(address);
            await().atMost(Launch.PATIENCE)
                    .until(() -> samples(launch).stream()
                            .skip(quotaFrom)
                            .anyMatch(line -> line.matches(".*\"producer.throttleMs\":[1-9].*")));
            Stretch quota = nextSeconds(launch);
            launch.process().destroy();
            launch.process().waitFor();

            RunResult result = launch.results().get(0);
            // A busy test machine adds its shared CPU to any of these.
            assertThat(judge(result, starvedGenerator).limits())
                    .contains(Limit.GENERATOR)
                    .doesNotContain(Limit.BROKER_CPU, Limit.QUOTA);
            assertThat(judge(result, starvedBroker).limits())
                    .contains(Limit.BROKER_CPU)
                    .doesNotContain(Limit.GENERATOR, Limit.QUOTA);
            assertThat(judge(result, quota).limits())
                    .contains(Limit.QUOTA)
                    .doesNotContain(Limit.GENERATOR, Limit.BROKER_CPU);
            assertThat(launch.output())
                    .contains(result.measuredPhases().get(0).bottleneck().detail());
        }
    }

    /** The JDK gives no arguments for a command line as long as a broker's. */
    private static boolean isBroker(ProcessHandle child) {
        try {
            return Files.readString(Path.of("/proc/" + child.pid() + "/cmdline"))
                    .contains("\0-Xms");
        } catch (IOException ended) {
            return false;
        }
    }

    /** Leaves out the second in which the limit was planted. */
    private static Stretch nextSeconds(Launch launch) throws IOException {
        int from = samples(launch).size() + 1;
        await().atMost(Launch.PATIENCE).until(() -> samples(launch).size() >= from + 3);
        return new Stretch(from, from + 3);
    }

    private static List<String> samples(Launch launch) throws IOException {
        return Files.readAllLines(launch.find(RunFiles.SAMPLES).get(0));
    }

    private static Bottleneck judge(RunResult result, Stretch stretch) {
        Map<String, Double> means = new HashMap<>();
        result.timeline()
                .series()
                .keySet()
                .forEach(name -> Arrays.stream(result.timeline().between(name, stretch.from(), stretch.to()))
                        .average()
                        .ifPresent(mean -> means.put(name, mean)));
        Phase phase = Phase.of(PhaseKind.MEASURE, stretch.from(), stretch.to() - stretch.from(), null, means);
        return Diagnosis.of(phase, false, result.environment(), result.spec(), result.declarations());
    }

    /** Fails when a thread ends under it, and misses one that starts. */
    private static void pin(long pid, String cpus) {
        AtomicInteger successes = new AtomicInteger();
        await().pollDelay(Duration.ZERO)
                .atMost(Launch.PATIENCE)
                .until(() -> new ProcessBuilder("taskset", "-a", "-p", "-c", cpus, Long.toString(pid))
                                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                                        .start()
                                        .waitFor()
                                == 0
                        && successes.incrementAndGet() == 2);
    }

    private static void limitProducers(String address) throws Exception {
        try (Admin admin = Admin.create(Map.<String, Object>of("bootstrap.servers", address))) {
            ClientQuotaEntity everyClient =
                    new ClientQuotaEntity(Collections.singletonMap(ClientQuotaEntity.CLIENT_ID, null));
            admin.alterClientQuotas(List.of(new ClientQuotaAlteration(
                            everyClient, List.of(new ClientQuotaAlteration.Op("producer_byte_rate", 500_000.0)))))
                    .all()
                    .get();
        }
    }
}
