package io.openmessaging.benchmark.worker.http;

import io.openmessaging.benchmark.config.Aim;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.file.WorkersFile;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.run.Runner;
import io.openmessaging.benchmark.run.fleet.Workers;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.child.ScratchFolder;
import io.openmessaging.benchmark.worker.Worker;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * What 200 workers cost their coordinator. The coordinator, its HTTP and its result files are the real ones; the
 * workers are simulated in another JVM.
 */
public final class FleetBenchmark {
    private static final int WORKERS = 200;
    private static final int TOPICS = 10;
    private static final int PRODUCERS = 1000;
    private static final int WARM_UP_SECONDS = 30;
    private static final int SECONDS = 20;

    private FleetBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        if (arguments.length > 0) {
            simulate();
            System.exit(0);
        }
        Process workers = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        FleetBenchmark.class.getName(),
                        "simulate")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (ScratchFolder folder = ScratchFolder.in(Path.of(System.getProperty("java.io.tmpdir")))) {
            coordinate(
                    workers.inputReader()
                            .lines()
                            .limit(WORKERS)
                            .mapToInt(Integer::parseInt)
                            .toArray(),
                    folder.path());
        } finally {
            workers.destroy();
        }
    }

    /** Prints the ports, and serves until its parent is gone. */
    private static void simulate() throws IOException {
        Access access = Access.local(null, null, null);
        IntStream.range(0, WORKERS)
                .mapToObj(place -> new WorkerServer(
                        access,
                        Limits.DEFAULT,
                        Clock.SYSTEM,
                        file -> {},
                        observer -> new SimulatedWorker(place, WORKERS / 2 / TOPICS)))
                .forEach(server -> System.out.println(server.port()));
        System.in.transferTo(OutputStream.nullOutputStream());
    }

    private static void coordinate(int[] ports, Path folder) throws InterruptedException {
        List<Duration> cpu = new ArrayList<>();
        List<Long> times = new ArrayList<>();
        RunListener listener = new RunListener() {
            @Override
            public void interval(Interval interval, double progress) {
                cpu.add(ProcessHandle.current().info().totalCpuDuration().orElseThrow());
                times.add(System.nanoTime());
            }
        };
        WorkerConnector connector = new WorkerConnector(null, null);
        List<Worker> fleet = IntStream.range(0, ports.length)
                .mapToObj(i -> connector.worker(
                        new WorkersFile.Entry(URI.create("http://127.0.0.1:" + ports[i]), "worker-" + i, null, 0)))
                .toList();
        RunResult result = new Runner(Clock.SYSTEM, Workers.split(fleet, false), listener).run(spec(), folder);
        System.out.println(result.status() + " " + Objects.toString(result.failure(), "") + result.totals());
        int from = WARM_UP_SECONDS - 1;
        long nanos = times.get(from + SECONDS) - times.get(from);
        System.out.printf(
                Locale.ROOT,
                "%d workers, %d series: %d intervals in %.1f s took %.2f of a core%n",
                result.workers().size(),
                result.timeline().series().size(),
                SECONDS,
                nanos / 1e9,
                (double) cpu.get(from + SECONDS).minus(cpu.get(from)).toNanos() / nanos);
    }

    private static RunSpec spec() {
        Settings workload = new Settings(Map.of(
                "messageSize",
                100,
                "topics",
                TOPICS,
                "producersPerTopic",
                PRODUCERS / TOPICS,
                "consumerPerSubscription",
                WORKERS / 2 / TOPICS,
                "producerRate",
                PRODUCERS * SimulatedWorker.MESSAGES_PER_PRODUCER,
                "warmupDuration",
                WARM_UP_SECONDS + "s",
                "testDuration",
                SECONDS + "s"));
        // The simulated workers never open the driver.
        Settings driver = Settings.parse("name: simulated")
                .with("driverClass", "io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver");
        return new RunSpec(
                new Placement("study", 1, "simulated", "workload", Map.of(), 1, Aim.NONE),
                Workload.of(workload, List.of()),
                driver,
                Map.of(),
                1,
                false,
                false,
                List.of());
    }
}
