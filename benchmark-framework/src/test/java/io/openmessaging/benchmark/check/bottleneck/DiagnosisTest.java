package io.openmessaging.benchmark.check.bottleneck;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.probe.Host;
import io.openmessaging.benchmark.result.Bottleneck;
import io.openmessaging.benchmark.result.Bottleneck.Limit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnosisTest {
    private final Scene scene = new Scene();

    @Test
    void failuresLeadAndMoreProducersAreNotAdvised() {
        scene.embedded(20, 0.1).process("broker-1", 0.2).figure("publish.messages", 6000);
        assertThat(scene.figure("publish.failed", 3).flatOut().detail()).contains("try more producers");

        scene.figure("publish.failed", 4000);
        assertThat(scene.flatOut().detail())
                .startsWith("limited by failures (40% of the sends failed")
                .doesNotContain("more producers");
        assertThat(scene.holdingItsRate().limits()).containsExactly(Limit.FAILURES);
    }

    @Test
    void whatWasFullFollowsTheFailures() {
        assertThat(tieredCluster(5, 1, 98, 41)
                        .figure("operations.failed", 9)
                        .flatOut()
                        .limits())
                .containsExactly(Limit.FAILURES, Limit.DISK);
    }

    @Test
    void fiveBrokersWithOneDriveEachAreLimitedByTheDrive() {
        Bottleneck found = tieredCluster(5, 1, 98, 41).flatOut();
        assertThat(found.limits()).containsExactly(Limit.DISK);
        assertThat(found.detail())
                .isEqualTo(
                        "limited by broker-1's disk nvme0n1 (98% busy, 24.5 requests in flight, 9.80 ms each; CPU 33%, network 41%) and 4 more like it");
        assertThat(found.evidence())
                .contains("store-1 (storage): CPU 12%, disk 40%, network 35%")
                .anyMatch(line -> line.startsWith("broker-5's disk"));
    }

    @Test
    void fiveBrokersWithFiveDrivesEachAreLimitedByNetworkAndDrives() {
        assertThat(tieredCluster(5, 5, 96, 97).flatOut().limits()).containsExactly(Limit.NETWORK, Limit.DISK);
    }

    @Test
    void sixBrokersWithEightDrivesEachAreLimitedByTheNetwork() {
        Bottleneck found = tieredCluster(6, 8, 55, 96).flatOut();
        assertThat(found.limits()).containsExactly(Limit.NETWORK);
        assertThat(found.detail())
                .startsWith(
                        "limited by broker-1's network link eth0 (96% of its speed, 4,577 MiB/s in; CPU 33%, disk 55%)");
    }

    @ParameterizedTest
    @CsvSource({
        "100, 0.99, 0.1, UNKNOWN",
        "100, 8, 0.2, UNKNOWN",
        "100, 1, 12, UNKNOWN",
        "80, 30, 9, UNKNOWN",
        "50, 30, 9, NONE",
        "95, 8, 3, DISK",
        "99, 2, 15, DISK"
    })
    void busyTimeAloneDoesNotProveADiskFull(double busy, double queue, double millis, Limit limit) {
        assertThat(scene.host("b", Host.BROKER, 20)
                        .disk("sda", busy, queue, millis)
                        .flatOut()
                        .limits())
                .containsExactly(limit);
    }

    @Test
    void aGeneratorsDiskIsNoLimitButItsLinkIs() {
        scene.host("b", Host.BROKER, 20).host("w", Host.LOAD, 20).disk("sda", 100, 30, 30);
        assertThat(scene.flatOut().detail()).startsWith("nothing was saturated");
        assertThat(scene.link(95).flatOut().detail()).startsWith("limited by w's network link");
    }

    /** 8.4 Gbit/s sustained and 25 in a burst, as an i3en.2xlarge has. */
    @ParameterizedTest
    @CsvSource({
        "91, 298, UNKNOWN, false",
        "100, 298, NETWORK, false",
        "150, 298, NONE, true",
        "240, 298, UNKNOWN, true",
        "290, 298, NETWORK, true",
        "150, NaN, UNKNOWN, true",
        "101, NaN, NETWORK, false"
    })
    void aBurstIsNeitherALimitNorASustainedRate(double busy, String burstPercent, Limit limit, boolean bursts) {
        scene.host("b", Host.BROKER, 20).fact("burstPercent", burstPercent).link(busy);
        assertThat(scene.flatOut().limits()).containsExactly(limit);
        assertThat(Stream.of(scene.flatOut(), scene.holdingItsRate()))
                .allMatch(found -> found.detail().contains("this rate may not last") == bursts);
    }

    @Test
    void softInterruptsAreTheBrokersWorkAndNotANeighbours() {
        Bottleneck found = scene.host("b", Host.BROKER, 98)
                .process("kafka", 0.8)
                .figure("cpu.softirqPercent@b", 55)
                .flatOut();
        assertThat(found.limits()).containsExactly(Limit.BROKER_CPU);
        assertThat(found.detail()).contains("kafka on b 40%, soft interrupts 55%, all else 3%");
    }

    @ParameterizedTest
    @CsvSource({"97, BROKER_CPU", "80, UNKNOWN", "40, NONE"})
    void oneCoreFullOfSoftInterruptsLimitsAnIdleHost(double busiest, Limit limit) {
        scene.host("b", Host.BROKER, 20).figure("cpu.busiestSoftirqPercent@b", busiest);
        assertThat(scene.flatOut().limits()).containsExactly(limit);
    }

    @ParameterizedTest
    @CsvSource({"unseenQuotas, kafka, any CPU quota of kafka on b", "uncountedRdmaPorts, x_0:1, RDMA port x_0:1 on b"})
    void whatAMonitorCouldNotReadKeepsTheVerdictOpen(String fact, String value, String words) {
        assertThat(scene.host("b", Host.BROKER, 20).fact(fact, "").flatOut().limits())
                .containsExactly(Limit.NONE);
        assertThat(scene.fact(fact, value).flatOut().detail())
                .startsWith("unknown")
                .contains(words);
    }

    @Test
    void aMessageCostsEachMachineOnceAndOnlyWhenAllWereWatched() {
        scene.cluster("b:9092").figure("publish.rate", 1000).figure("publish.messages", 10_000);
        for (String worker : new String[] {"w1", "w2"}) {
            scene.host(worker, Host.LOAD, 25).fact("machine", "m").figure("cpu.stealPercent@" + worker, 0);
        }
        assertThat(scene.hostsNanosPerMessage(10)).isNaN();

        scene.host("b", Host.BROKER, 60).process("kafka", 0.1).figure("cpu.stealPercent@b", 10);
        assertThat(scene.hostsNanosPerMessage(10)).isEqualTo(1_500_000);
    }

    @Test
    void storeHostsCount() {
        scene.host("b", Host.BROKER, 20)
                .host("s", Host.STORAGE, 97)
                .process("minio", 0.2)
                .disk("sdb", 99, 9, 30);
        assertThat(scene.flatOut().limits()).containsExactly(Limit.STORAGE_CPU, Limit.DISK);
    }

    @Test
    void aSharedMachineSaysWhoUsedItsCpuAndBlamesNoneOfThem() {
        Bottleneck found = scene.embedded(99, 0.6)
                .process("broker-1", 1.2)
                .figure("broker.handlerIdlePercent@broker-1", 2)
                .flatOut();
        assertThat(found.limits()).containsExactly(Limit.SHARED_CPU);
        assertThat(found.detail())
                .isEqualTo(
                        "limited by the shared machine's CPU (99% busy: broker-1 60%, the generator 30%, all else 9%)");
    }

    @ParameterizedTest
    @CsvSource({"1.8, BROKER_CPU", "0.7, SHARED_CPU", "0.15, UNKNOWN"})
    void aBrokerIsNotBlamedForCpuThatOthersTook(double cores, Limit limit) {
        assertThat(scene.host("b", Host.BROKER, 98)
                        .process("kafka", cores)
                        .flatOut()
                        .limits())
                .containsExactly(limit);
    }

    @Test
    void twoWorkersOnOneMachineAreOneFinding() {
        scene.host("b", Host.BROKER, 20);
        Stream.of("w1", "w2")
                .forEach(name ->
                        scene.host(name, Host.LOAD, 96).fact("machine", "m").process("generator", 0.96));
        assertThat(scene.flatOut().limits()).containsExactly(Limit.GENERATOR);
        assertThat(scene.flatOut().detail())
                .isEqualTo("limited by w1's CPU (96% busy: the generator on w1 48%, the generator on w2 48%)");
    }

    @Test
    void aThrottledBrokerIsFoundOnAnIdleMachineAndAQuotaOverAllIsShared() {
        scene.embedded(20, 0.1)
                .process("broker-1", 0.2)
                .fact("broker-1.cpuQuota", "0.30 cores in /g")
                .part("process.throttledPercent", "broker-1", 93);
        assertThat(scene.flatOut().limits()).containsExactly(Limit.BROKER_CPU);
        assertThat(scene.flatOut().detail())
                .isEqualTo(
                        "limited by the CPU of broker-1 (a CPU quota of 0.30 cores, used up in 93% of its periods; it used 0.200 cores)");

        scene.on("local")
                .fact("generator.cpuQuota", "0.30 cores in /g")
                .part("process.throttledPercent", "generator", 93);
        assertThat(scene.flatOut().limits()).containsExactly(Limit.SHARED_CPU);
    }

    @ParameterizedTest
    @CsvSource({"1.0, GENERATOR", "0.02, UNKNOWN"})
    void aPinnedProcessIsLimitedOnlyIfItWantsItsBusyCpu(double cores, Limit limit) {
        scene.embedded(60, cores)
                .process("broker-1", 0.1)
                .on("local")
                .fact("generator.pinnedTo", "0")
                .part("process.pinnedBusyPercent", "generator", 99);
        assertThat(scene.flatOut().limits()).containsExactly(limit);
    }

    @Test
    void aQuotaIsFoundWithNoHostWatched() {
        Bottleneck found =
                scene.host("w", Host.LOAD, 5).figure("producer.throttleMs", 412).flatOut();
        assertThat(found.detail())
                .isEqualTo("limited by a broker quota on producers (requests were held back 412 ms on average)");
        assertThat(found.evidence()).anyMatch(line -> line.startsWith("no monitor watched the brokers' hosts"));
    }

    @Test
    void busyThreadsAreNamedOnlyWhenNothingThatTheyWaitForIsFull() {
        scene.host("b", Host.BROKER, 20).figure("broker.handlerIdlePercent@broker-1", 3);
        assertThat(scene.flatOut().limits()).containsExactly(Limit.BROKER_THREADS);
        assertThat(scene.disk("sda", 99, 9, 30).flatOut().limits()).containsExactly(Limit.DISK);
    }

    @Test
    void meansThatAreMostlyIdleTimeDoNotShowThatNothingWasFull() {
        scene.host("b", Host.BROKER, 40);
        assertThat(scene.flatOut().limits()).containsExactly(Limit.NONE);

        Bottleneck found = scene.figure("consume.seconds", 0.5).flatOut();

        assertThat(found.limits()).containsExactly(Limit.UNKNOWN);
        assertThat(found.detail()).contains("the work took 0.5");
    }

    @Test
    void aCpuThatOthersFillIsNotCalledBothFullAndNotFull() {
        assertThat(scene.host("b", Host.BROKER, 100)
                        .process("kafka", 0.15)
                        .holdingItsRate()
                        .detail())
                .startsWith("held its target rate; the busiest resource was b's CPU (100% busy")
                .doesNotContain("nothing");
    }

    @Test
    void aRateThatWasHeldHadNoLimit() {
        assertThat(scene.host("b", Host.BROKER, 20).holdingItsRate().detail())
                .isEqualTo("held its target rate, and nothing was saturated");
        assertThat(scene.cluster("b,c").holdingItsRate().detail()).endsWith("nothing that was watched was saturated");
        assertThat(scene.link(95).holdingItsRate().detail())
                .startsWith("held its target rate, but with nothing to spare in b's network");
        assertThat(scene.holdingItsRate().limits()).containsExactly(Limit.NONE);
    }

    @Test
    void unknownNamesTheUnwatchedHostsAndHowToWatchThem() {
        scene.cluster("k1.example.com:9092,10.0.0.2:9092,10.0.0.3:9092,10.0.0.3:9093")
                .withStore();
        scene.host("k1", Host.BROKER, 20)
                .host("second", Host.BROKER, 20)
                .fact("addresses", "k2 10.0.0.2")
                .part("net.inMiBps", "eth0", 500);
        Bottleneck found = scene.flatOut();
        assertThat(found.limits()).containsExactly(Limit.UNKNOWN);
        assertThat(found.detail())
                .contains(
                        "the broker hosts (10.0.0.3)",
                        "monitors: in workers.yaml with role: broker",
                        "the object store's hosts",
                        "the link speed of second");
    }

    @Test
    void anNfsServerThatIsNotWatchedLeavesTheLimitUnknown() {
        scene.host("b", Host.BROKER, 20).part("nfs.writeMiBps", "mnt/a", 300);
        assertThat(scene.flatOut().detail()).startsWith("unknown: no monitor watched the NFS server");
        scene.part("nfs.queueDepth", "mnt/a", 64).part("nfs.roundTripMs", "mnt/a", 40);
        assertThat(scene.flatOut().detail())
                .startsWith("limited by b's NFS mount /mnt/a (64.0 requests in flight, 40.0 ms each");
    }

    @Test
    void aHostThatGaveNoFiguresIsNeverCalledUnsaturated() {
        scene.host("b", Host.BROKER, 20).on("mac").fact("problem", "needs Linux");
        assertThat(scene.flatOut().detail()).isEqualTo("unknown: mac gave no figures (needs Linux)");
    }

    @Test
    void theEvidenceOfALargeFleetIsShortAndStartsWithItsBusiestHost() {
        scene.host("b", Host.BROKER, 20);
        IntStream.range(0, 200).forEach(i -> scene.host("w" + i, Host.LOAD, i == 150 ? 70 : 10));
        assertThat(scene.flatOut().evidence())
                .hasSizeLessThan(25)
                .first()
                .asString()
                .startsWith("w150");
    }

    /** Brokers at a third of their CPU, over an object store that has room to spare. */
    private Scene tieredCluster(int brokers, int drives, double driveBusy, double linkBusy) {
        scene.withStore().host("worker", Host.LOAD, 45).link(60);
        for (int broker = 1; broker <= brokers; broker++) {
            scene.host("broker-" + broker, Host.BROKER, 33)
                    .link(linkBusy)
                    .figure("broker.handlerIdlePercent@broker-" + broker, 8);
            IntStream.range(0, drives)
                    .forEach(drive -> scene.disk("nvme" + drive + "n1", driveBusy, driveBusy / 4, driveBusy / 10));
        }
        IntStream.rangeClosed(1, 8)
                .forEach(node -> scene.host("store-" + node, Host.STORAGE, 12)
                        .disk("nvme0n1", 40, 2, 1)
                        .link(35));
        return scene;
    }
}
