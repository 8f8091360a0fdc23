package io.openmessaging.benchmark.probe.host;

import static io.openmessaging.benchmark.spi.Check.Verdict.PASS;
import static io.openmessaging.benchmark.spi.Check.Verdict.UNKNOWN;
import static io.openmessaging.benchmark.spi.Check.Verdict.WARN;
import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.check.HostCheck;
import io.openmessaging.benchmark.probe.Host;
import io.openmessaging.benchmark.result.Environment;
import io.openmessaging.benchmark.spi.Check;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From the kernel's files to the {@code host} check. Ticks are of one second, so 100 are a CPU. */
class OtherProgramsTest {
    private static final String COORDINATOR = "io.openmessaging.benchmark.Benchmark";
    private static final String WORKER = "io.openmessaging.benchmark.worker.BenchmarkWorker";
    private static final String KAFKA = "kafka.Kafka";
    private static final String IDLE = "0 0 0 100 0 0 0 0";
    private static final String FULL = "100 0 0 0 0 0 0 0";

    private final FakeHost machine;
    private final List<HostProbe> probes = new ArrayList<>();
    private final List<Runnable> work = new ArrayList<>();
    private final Map<String, Map<String, String>> facts = new HashMap<>();
    private String allowedCpus = "0-63";

    OtherProgramsTest(@TempDir Path root) {
        machine = new FakeHost(root);
        machine.write("proc/sys/kernel/random/boot_id", "m\n");
    }

    @ParameterizedTest
    @CsvSource({
        "26 0 10 64 0 0 0 0, PASS, other programs took 0% of the 2 CPUs",
        "26 0 20 14 10 5 25 0, PASS, other programs took 0%",
        "40 0 10 50 0 0 0 0, PASS, other programs took 14%",
        "90 0 10 0 0 0 0 0, WARN, other programs took 64% of the 2 CPUs",
        "26 64 10 0 0 0 0 0, WARN, other programs took 64%",
        "30 0 70 0 0 0 0 0, WARN, other programs took 54%",
        "26 0 10 49 0 0 0 15, WARN, the hypervisor took 15%"
    })
    void anEmbeddedRunAndItsKernelWorkAreOurs(String eachCpu, Check.Verdict verdict, String words) {
        watch("local", Host.LOAD, jvm(1, COORDINATOR, 22, 8));
        watch(Host.EMBEDDED, Host.EMBEDDED, jvm(2, KAFKA, 30, 12));

        assertCheck(verdict, words, eachCpu, eachCpu);
    }

    @ParameterizedTest
    @CsvSource({
        "80 0 10 10 0 0 0 0, 36, PASS, other programs took 0%",
        "5 0 2 93 0 0 0 0, 36, PASS, other programs took 0%",
        "25 0 0 75 0 0 0 0, 80, WARN, other programs took 44%"
    })
    void theSchedulersClockOverrulesTicksThatAreInStepWithTheLoad(
            String sampled, long ran, Check.Verdict verdict, String words) {
        watch("local", Host.LOAD, jvm(1, COORDINATOR, 52, 20));
        machine.write("proc/schedstat", "version 15\ncpu0 0 0 0 0 0 0 0 9 9\ndomain0 3 1\ncpu1 0 0 0 0 0 0 0 9 9\n");
        String line = " 0 0 0 0 0 0 " + ran * 10_000_000 + " 9 9\n";
        work.add(() -> machine.write("proc/schedstat", "version 15\ncpu0" + line + "domain0 3 1\ncpu1" + line));

        assertCheck(verdict, words, sampled, sampled);
    }

    @ParameterizedTest
    @CsvSource({"release_agent, PASS", "tasks, WARN"})
    void onlyTheRootGroupsAccountSpeaksForTheHost(String file, Check.Verdict verdict) {
        watch("local", Host.LOAD, jvm(1, COORDINATOR, 52, 20));
        machine.write("sys/fs/cgroup/cpuacct/" + file, "");
        machine.write("sys/fs/cgroup/cpuacct/cpuacct.usage_percpu", "0 0 \n");
        work.add(() -> machine.write("sys/fs/cgroup/cpuacct/cpuacct.usage_percpu", "360000000 360000000 \n"));

        assertCheck(verdict, "other programs took", "80 0 10 10 0 0 0 0", "80 0 10 10 0 0 0 0");
    }

    @Test
    void otherWorkersTheCoordinatorAndAMonitorsServersAreOursOnceEach() {
        jvm(1, COORDINATOR, 40, 0);
        watch("w1", Host.LOAD, jvm(2, WORKER, 50, 0));
        watch("w2", Host.LOAD, jvm(3, WORKER, 40, 0));
        watch("b1", Host.BROKER, jvm(4, KAFKA, 50, 0));

        assertCheck(PASS, "took 10%", FULL, FULL);
    }

    @Test
    void aWorkerOnAnotherMachineExplainsNothingHere() {
        watch("w1", Host.LOAD, jvm(2, WORKER, 100, 0));
        machine.write("proc/sys/kernel/random/boot_id", "other\n");
        watch("w2", Host.LOAD, jvm(3, WORKER, 100, 0));

        assertCheck(WARN, "took 50%", FULL, FULL);
    }

    @Test
    void theUsersOwnBrokerIsTheSystemUnderTest() {
        jvm(2, KAFKA, 150, 0);
        watch("local", Host.LOAD, jvm(1, COORDINATOR, 50, 0));

        assertCheck(PASS, "took 0%", FULL, FULL);
    }

    @Test
    void anotherRunAndItsBrokerAreStrangersToAnEmbeddedRun() {
        machine.write("proc/self/cmdline", "java\0" + COORDINATOR + "\0-d\0a.yaml\0");
        jvm(3, COORDINATOR, 50, 0);
        jvm(4, KAFKA, 50, 0);
        watch("local", Host.LOAD, jvm(1, WORKER, 50, 0));
        watch(Host.EMBEDDED, Host.EMBEDDED, jvm(2, KAFKA, 50, 0));

        assertCheck(WARN, "took 50%", FULL, FULL);
    }

    @Test
    void aLocalBrokerThatCannotBeSeenMayBeWhatTookTheCpu() {
        facts.put("kafka-client", Map.of("kafka.cluster.hosts", "localhost:9092"));
        watch("local", Host.LOAD, jvm(1, WORKER, 50, 0));

        assertCheck(UNKNOWN, "may be the brokers", FULL, FULL);
    }

    @ParameterizedTest
    @CsvSource({"0, PASS, took 0% of the CPU", "1, WARN, took 70% of the CPU", "0-3, PASS, took 25% of the 4 CPUs"})
    void onlyTheCpusOpenToUsAreJudgedAndIdleOnesLeaveRoom(String allowed, Check.Verdict verdict, String words) {
        allowedCpus = allowed;
        machine.cpus("0 0 0 0 0 0 0 0", "0 0 0 0 0 0 0 0", "0 0 0 0 0 0 0 0", "0 0 0 0 0 0 0 0");
        watch("local", Host.LOAD, jvm(1, WORKER, 30, 0));

        assertCheck(verdict, words, "30 0 0 70 0 0 0 0", FULL, IDLE, IDLE);
    }

    @Test
    void aMonitorThatSeesNoServerGivesNoCheck() {
        probes.add(machine.probe("b1", Host.BROKER, Map.of()));

        assertThat(check(FULL, FULL)).isEmpty();
    }

    private long jvm(long pid, String main, long userTicks, long systemTicks) {
        machine.write("proc/" + pid + "/comm", "java\n");
        machine.write("proc/" + pid + "/cmdline", "java\0" + main + "\0argument\0");
        machine.process(pid, 0, 0, allowedCpus);
        work.add(() -> machine.process(pid, userTicks, systemTicks, allowedCpus));
        return pid;
    }

    private void watch(String name, String role, long pid) {
        probes.add(machine.probe(name, role, Map.of("process", pid)));
    }

    private Optional<Check> check(String... cpus) {
        probes.forEach(probe -> machine.sampleAfter(0, probe));
        work.forEach(Runnable::run);
        machine.cpus(cpus);
        Map<String, Double> summary = new HashMap<>();
        for (HostProbe probe : probes) {
            summary.putAll(machine.sampleAfter(summary.isEmpty() ? 1 : 0, probe));
            facts.put(probe.name(), probe.facts());
        }
        return HostCheck.of(new Environment("test", Map.of(), facts), summary);
    }

    private void assertCheck(Check.Verdict verdict, String words, String... cpus) {
        Check check = check(cpus).orElseThrow();
        assertThat(check.detail()).contains(words);
        assertThat(check.verdict()).isEqualTo(verdict);
    }
}
