package io.openmessaging.benchmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.fault.FaultRecord;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.child.ChildJvm;
import io.openmessaging.benchmark.spi.child.FreePorts;
import io.openmessaging.benchmark.spi.fault.Proof;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults on a broker that a script starts and stops, as a user's would be. */
@Tag("long")
class OwnClusterFaultsIT {
    private static Path home;
    private static String address;

    @TempDir
    Path folder;

    @BeforeAll
    static void start(@TempDir Path scratch) throws Exception {
        home = scratch;
        List<Integer> ports = FreePorts.find(2);
        address = FreePorts.HOST + ":" + ports.get(0);
        Files.writeString(
                home.resolve("server.properties"), """
                process.roles=broker,controller
                node.id=1
                listeners=PLAINTEXT://%1$s,CONTROLLER://%2$s
                controller.listener.names=CONTROLLER
                controller.quorum.voters=1@%2$s
                log.dirs=data
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                group.initial.rebalance.delay.ms=0
                group.consumer.heartbeat.interval.ms=500
                group.consumer.min.heartbeat.interval.ms=500
                """.formatted(address, FreePorts.HOST + ":" + ports.get(1)));
        Files.writeString(home.resolve("broker"), """
                cd "$(dirname "$0")"
                java=('%s/bin/java' -Xmx300m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp '%s')
                case $1 in
                  format) "${java[@]}" kafka.tools.StorageTool format -t MkU3OEVBNTcwNTJENDM2Qk -c server.properties ;;
                  start) set -m; "${java[@]}" kafka.Kafka server.properties >>log 2>&1 & echo $! >pid ;;
                  stop) kill "$(<pid)"; while [[ $(ps -o stat= -p "$(<pid)") == [^Z]* ]]; do sleep 0.1; done ;;
                  kill) kill -9 "$(<pid)" ;;
                esac
                """.formatted(
                        System.getProperty("java.home"), ChildJvm.runtimeJars("kafka", "embedded-kafka")));
        broker("format");
        broker("start");
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", address))) {
            await().atMost(Launch.PATIENCE)
                    .ignoreExceptions()
                    .until(() -> admin.describeCluster().nodes().get().size() == 1);
        }
    }

    @AfterAll
    static void stop() throws Exception {
        broker("kill");
    }

    @Test
    void aRestartByCommandIsProvedAndScoredAndTrueHasNoEffect() throws Exception {
        try (Launch launch = study("""
                duration: 30s
                workloads: [{messageSize: 100, producerRate: 100, partitionsPerTopic: 2, subscriptionsPerTopic: 1}]
                faults:
                  - {type: command, name: nothing, at: 1s, run: true}
                  - {type: command, name: restart, at: 7s, run: 'bash "%1$s" stop && bash "%1$s" start'}
                """.formatted(home.resolve("broker")))) {
            RunResult result = launch.assertExits(3).results().get(0);

            assertThat(result.faults())
                    .as(launch::output)
                    .extracting(FaultRecord::name, fault -> fault.proof().verdict())
                    .containsExactly(
                            tuple("nothing", Proof.Verdict.NO_EFFECT), tuple("restart", Proof.Verdict.HAPPENED));
            assertThat(result.events()).extracting(SystemEvent::kind).contains(SystemEvent.Kind.SYSTEM_ANSWERED);
            Phase restart = result.faults().get(1).phaseIn(result).orElseThrow();
            double recovery = restart.amount("recovery.seconds");
            assertThat(recovery).isGreaterThan(1);
            // So short a calm gives a lower bound.
            assertThat(restart.amount("unavailable.partitionSeconds.atLeast")).isBetween(2.0, 2 * recovery + 1);
            assertThat(result.check("delivery").orElseThrow().verdict()).isNotEqualTo(Check.Verdict.FAIL);
            assertThat(launch.output()).contains("'nothing' had no effect");
        }
    }

    @Test
    void everyKindOfGroupSurvivesADeployAndOnlyStaticOnesDoNotRebalance() throws Exception {
        try (Launch launch = study("""
                duration: 20s
                workloads:
                  - messageSize: 100
                    producerRate: 50
                    partitionsPerTopic: 4
                    streams:
                      classic: {groups: {dynamic: {consumers: 2}}}
                      newer: {groups: {dynamic: {consumers: 2}}, driver: {consumerConfig: {group.protocol: consumer}}}
                      fixed: {groups: {static: {consumers: 2}}, driver: {consumerConfig: {group.instance.id: app}}}
                faults:
                  - {type: consumer-restart, name: dynamic, group: dynamic, at: 1s, for: 1s}
                  - {type: consumer-restart, name: static, group: static, at: 1s, for: 1s}
                  - {type: consumer-pause, group: fixed/static, at: 13s, for: 3s}
                """)) {
            launch.process().waitFor();
            RunResult result = launch.results().get(0);

            assertThat(result.faults())
                    .as(launch::output)
                    .hasSize(3)
                    .allMatch(fault -> fault.proof().verdict() == Proof.Verdict.HAPPENED);
            assertThat(result.faults().get(0).proof().evidence())
                    .startsWith("4 of 4")
                    .endsWith("rebalances");
            assertThat(result.faults().get(1).proof().evidence())
                    .startsWith("2 of 2")
                    .endsWith("no rebalance");
            assertThat(result.totals().received())
                    .isEqualTo(result.totals().acknowledged())
                    .isEqualTo(3150);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"INT", "KILL"})
    void anUndoRunsOnceAfterCtrlCAndIsOnlyPrintedAfterAKill(String signal) throws Exception {
        Path done = folder.resolve("done");
        try (Launch launch = study("""
                duration: 10m
                workloads: [{messageSize: 100, producerRate: 10, subscriptionsPerTopic: 0}]
                faults: [{type: command, at: 0s, for: 5m, run: 'echo run >>done; sleep 600', undo: echo undo >>done}]
                """)) {
            await().atMost(Launch.PATIENCE).until(() -> Files.exists(done));
            new ProcessBuilder(
                            "kill", "-" + signal, Long.toString(launch.process().pid()))
                    .start()
                    .waitFor();
            launch.assertExits(signal.equals("INT") ? 130 : 137);
        }
        try (Launch clean = new Launch(folder, "clean out")) {
            boolean killed = signal.equals("KILL");
            assertThat(clean.assertExits(0).output().contains("; echo undo >>done"))
                    .as(clean::output)
                    .isEqualTo(killed);
            assertThat(done).hasContent(killed ? "run" : "run\nundo");
        }
    }

    private Launch study(String text) throws IOException {
        Files.writeString(folder.resolve("study.yaml"), text);
        return new Launch(folder, "study study.yaml --warmup 1s --results out --bootstrap-servers " + address);
    }

    private static void broker(String order) throws Exception {
        Process script = new ProcessBuilder("bash", home.resolve("broker").toString(), order)
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("script.log").toFile())
                .start();
        assertThat(script.waitFor())
                .as(Files.readString(home.resolve("script.log")))
                .isZero();
    }
}
