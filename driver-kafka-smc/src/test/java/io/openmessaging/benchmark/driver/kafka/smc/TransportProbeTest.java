package io.openmessaging.benchmark.driver.kafka.smc;

import static io.openmessaging.benchmark.spi.Check.Verdict.FAIL;
import static io.openmessaging.benchmark.spi.Check.Verdict.PASS;
import static io.openmessaging.benchmark.spi.Check.Verdict.UNKNOWN;
import static io.openmessaging.benchmark.spi.Check.Verdict.WARN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.openmessaging.benchmark.driver.kafka.smc.TransportProbe.Scope;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Probe;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransportProbeTest {
    private static final int KAFKA = 19092;
    private static final InetSocketAddress BROKER = new InetSocketAddress("127.0.0.1", KAFKA);

    private StagedHost host;
    private TransportProbe probe;

    @BeforeEach
    void stage(@TempDir Path proc) throws IOException {
        host = new StagedHost(proc);
    }

    @ParameterizedTest
    @CsvSource({
        "kafka-smcr-provider, 19092, SMC,   PASS, SMC-R on 4 of 4 connections (4 from this worker); the kernel counted",
        "kafka-smcd-preload,  19092, SMC_D, PASS, SMC-D on 4 of 4 connections",
        "smcd-v6,             17555, SMC,   PASS, SMC-D on 1 of 1",
        "smcd-ipproto,        17553, SMC,   PASS, SMC-D on 1 of 1",
        "kafka-smcd-preload,  19092, SMC_R, FAIL, 4 with 127.0.0.1:19092 used SMC-D",
        "kafka-smcr-provider, 19092, TCP,   FAIL, used SMC-R; start the TCP side's workers and brokers without smc_run",
        "fallback-no-ueid,    17551, TCP,   WARN, tried SMC before using TCP",
        "fallback-no-ueid,    17551, SMC,   FAIL, NOUEID 0x03030008 at the other end: the peer sent no UEID",
        "fallback-fastopen,   17204, SMC,   FAIL, OPTUNSUPP 0x03060000",
        "kafka-smcr-provider, 9092,  SMC,   UNKNOWN, no connection to a broker was seen",
        "empty,               9092,  TCP,   UNKNOWN, no connection to a broker was seen"
    })
    void aWorkersConnectionsAreJudgedAgainstWhatWasAskedFor(
            String capture, int port, Transport asked, Check.Verdict verdict, String detail) throws Exception {
        host.show(capture, port);
        watch(asked, false, Scope.WORKER, port);
        assertVerdict(verdict, detail);
    }

    @Test
    void onePlainSocketAmongSmcOnesFailsEvenIfItIsGoneByTheEnd() throws Exception {
        host.show("kafka-smcr-provider", KAFKA);
        host.connect(40_000, BROKER, 7);
        host.hold(7);
        watch(Transport.SMC, false, Scope.WORKER, KAFKA);
        host.closeAll();
        sample();
        assertVerdict(FAIL, "SMC-R on 4 of 5 connections");
        assertThat(probe.facts()).containsEntry(Probe.RAN_AS, "TCP");
    }

    @Test
    void allowFallbackWarnsAndLabelsTheRun() throws Exception {
        host.show("fallback-no-ueid", 17551);
        watch(Transport.SMC, true, Scope.WORKER, 17551);
        assertVerdict(WARN, "the run counts as TCP");
        assertThat(probe.facts()).containsEntry(Probe.RAN_AS, "TCP");
    }

    @Test
    void aWorkerIgnoresOtherProgramsAndItsControlConnection() throws Exception {
        host.show("kafka-smcr-provider", KAFKA);
        host.connect(40_000, BROKER, 7);
        host.connect(8080, new InetSocketAddress("127.0.0.1", 40_001), 8);
        host.hold(8);
        watch(Transport.SMC, true, Scope.WORKER, KAFKA);
        assertVerdict(PASS, "4 of 4");
        assertThat(probe.facts())
                .doesNotContainKey(Probe.RAN_AS)
                .contains(
                        entry("devices@h1", "rxe0"),
                        entry("net.smc.wmem@h1", "65536"),
                        entry("sendBufferBytes@h1", "131072"));
    }

    @Test
    void replicationOverTcpFailsWhereABrokersHostIsWatched() throws Exception {
        host.show("kafka-smcr-provider", KAFKA);
        host.connect(40_000, BROKER, 7);
        watch(Transport.SMC, false, Scope.LEAD_WORKER, KAFKA);
        assertVerdict(FAIL, "4 of 5 connections (4 from this worker, 1 from followers");
    }

    @Test
    void anotherProgramsSocketThatLooksPlainForOneSampleDoesNotCount() throws Exception {
        host.show("kafka-smcr-provider", 1);
        watch(Transport.SMC, false, Scope.MONITOR, KAFKA);
        host.connect(40_000, BROKER, 7);
        sample();
        assertVerdict(PASS, "4 of 4");
    }

    @Test
    void aMonitorSeesTcpClientsOfAnSmcBroker() throws Exception {
        host.show("kafka-mixed-tcp-client", 1);
        watch(Transport.SMC, false, Scope.MONITOR, KAFKA);
        assertVerdict(FAIL, "0 of 4 connections (4 accepted from other hosts)");
        assertVerdict(FAIL, "PEERNOSMC");
    }

    @Test
    void aFallbackBetweenSamplesIsCaughtByTheCounters() throws Exception {
        host.show("kafka-smcr-provider", KAFKA);
        watch(Transport.SMC, false, Scope.WORKER, KAFKA);
        host.fallbacks = 2;
        sample();
        assertVerdict(FAIL, "counted 2 more falling back on this host, too short-lived to be sampled (NOSMCDEV");
    }

    @Test
    void aFallbackThatIsSeenNotToBeKafkasIsForgiven() throws Exception {
        host.show("kafka-smcr-provider", KAFKA);
        watch(Transport.SMC, false, Scope.WORKER, KAFKA);
        host.show("fallback-no-ueid", 1);
        host.fallbacks = 2;
        sample();
        assertVerdict(PASS, "4 of 4");
    }

    @Test
    void smcConnectionsThatMovedNoBytesProveNothing() throws Exception {
        host.show("kafka-smcr-provider", KAFKA);
        watch(Transport.SMC, false, Scope.WORKER, KAFKA);
        host.smcBytes = 0;
        sample();
        assertVerdict(UNKNOWN, "no bytes over SMC-R");
    }

    @Test
    void oneCutReplyKeepsTheRunFromPassing() throws Exception {
        host.show("kafka-smcr-provider", KAFKA);
        watch(Transport.SMC, false, Scope.WORKER, KAFKA);
        host.reply = host.reply.subList(0, 1);
        sample();
        assertVerdict(UNKNOWN, "cut short");
    }

    @Test
    void aModeFromALaterKernelIsUnknown() throws Exception {
        host.show("smcr-rxe-lo", 17704);
        host.reply.get(0)[16 + 2] = 3;
        host.reply
                .get(0)[
                ByteBuffer.wrap(host.reply.get(0))
                                .order(ByteOrder.nativeOrder())
                                .getInt()
                        + 16
                        + 2] = 3;
        watch(Transport.SMC, false, Scope.WORKER, 17704);
        assertVerdict(UNKNOWN, "SMC on 0 of 1");
    }

    @Test
    void replicationsOwnListenerIsFound() {
        Config broker = new Config(List.of(
                new ConfigEntry("inter.broker.listener.name", "INSIDE"),
                new ConfigEntry("listeners", "OUTSIDE://:9092, INSIDE://[::1]:9094,CONTROLLER://:9093"),
                new ConfigEntry("advertised.listeners", null)));
        assertThat(BrokerPorts.replicationPorts(broker)).containsExactly(9094);
    }

    private void watch(Transport asked, boolean allowFallback, Scope scope, int port) throws InterruptedException {
        probe = new TransportProbe(
                host.kernel(), asked, allowFallback, scope, () -> new BrokerPorts(List.of(BROKER), Set.of(port), true));
        sample();
        host.smcBytes = 1000;
        sample();
    }

    private void sample() throws InterruptedException {
        probe.sample(null);
    }

    private void assertVerdict(Check.Verdict verdict, String detail) {
        Check check =
                new TransportPart().judge(probe.evidence().get(0), Map.of()).get(0);
        assertThat(check.detail()).contains(detail);
        assertThat(check.verdict()).isEqualTo(verdict);
    }
}
