package io.openmessaging.benchmark.fidelity;

import io.openmessaging.benchmark.driver.kafka.KafkaClients;
import io.openmessaging.benchmark.fidelity.MeteredBroker.Growth;
import io.openmessaging.benchmark.fidelity.MeteredBroker.Level;
import io.openmessaging.benchmark.fidelity.PerfTraffic.Flow;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The program behind {@code benchmarks/capture.sh}. */
public final class CaptureTargets {
    private static final double TOLERANCE = 0.1;
    private static final int REPLAY_SECONDS = 30;
    private static final int WATCH_SECONDS = 15;

    private final Path home = Path.of(System.getProperty("brokerlab.home"));
    private final Path folder = Files.createTempDirectory(home.resolve("benchmarks/target"), "capture-");
    private boolean missed;

    private CaptureTargets() throws IOException {}

    public static void main(String[] arguments) throws Exception {
        String asked = String.join(" ", arguments);
        if (!asked.matches("replay|topics( [1-9]\\d{0,5})?")) {
            System.err.println("Usage: benchmarks/capture.sh replay | topics [COUNT]");
            System.exit(2);
        }
        CaptureTargets targets = new CaptureTargets();
        System.out.println("The workload and the logs go to " + targets.folder);
        if (asked.equals("replay")) {
            targets.replay(targets.capturePerfTest());
        } else {
            targets.topics(arguments.length > 1 ? Integer.parseInt(arguments[1]) : 5000);
        }
        System.exit(targets.missed ? 1 : 0);
    }

    private Map<Flow, Growth> capturePerfTest() throws Exception {
        try (MeteredBroker broker = new MeteredBroker(folder.resolve("captured"))) {
            broker.create(PerfTraffic.FLOWS.stream()
                    .map(flow -> new NewTopic(flow.topic(), flow.partitions(), (short) 1))
                    .toList());
            Process traffic = start(
                    "perf-test",
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-XX:TieredStopAtLevel=1",
                    "-XX:+UseSerialGC",
                    "-cp",
                    System.getProperty("java.class.path"),
                    PerfTraffic.class.getName(),
                    broker.address(),
                    "orders.jsonl");
            Level from;
            Level to;
            try {
                awaitTraffic(broker, traffic);
                String before = broker.state();
                from = broker.level();
                capture(broker);
                to = broker.level();
                judge(
                        before.equals(broker.state()),
                        "the captured cluster's topics, settings, producers and groups are unchanged");
            } finally {
                traffic.destroyForcibly().waitFor();
            }
            double seconds = (double) (to.nanos() - from.nanos()) / 1e9;
            return PerfTraffic.FLOWS.stream()
                    .collect(Collectors.toMap(
                            flow -> flow, flow -> broker.growth(flow.partitions(), from, to, seconds)));
        }
    }

    /** Until each topic has had some seconds of it, by when the tool has made up for its slow start. */
    private void awaitTraffic(MeteredBroker broker, Process traffic) throws Exception {
        Map<String, Long> written = Map.of();
        for (Flow flow : PerfTraffic.FLOWS) {
            while (written.getOrDefault(flow.topic(), 0L) < 8L * flow.rate()) {
                if (traffic.waitFor(1, TimeUnit.SECONDS)) {
                    throw new BenchmarkException("The perf-test tool ended; see " + folder);
                }
                written = broker.level().offsets().entrySet().stream()
                        .collect(Collectors.toMap(end -> end.getKey().topic(), Map.Entry::getValue, Long::sum));
            }
        }
    }

    private void replay(Map<Flow, Growth> real) throws Exception {
        try (MeteredBroker broker = new MeteredBroker(folder.resolve("replayed"))) {
            Level from = broker.level();
            benchmark(
                    "replay",
                    "--bootstrap-servers",
                    broker.address(),
                    "--keep",
                    "--warmup",
                    "0",
                    "--duration",
                    REPLAY_SECONDS + "s",
                    "--results",
                    "results",
                    "captured.yaml");
            Level to = broker.level();
            for (Flow flow : PerfTraffic.FLOWS) {
                Growth was = Objects.requireNonNull(real.get(flow));
                Growth is = broker.growth(flow.partitions(), from, to, REPLAY_SECONDS);
                compare(flow.topic() + " messages", was.messages(), is.messages());
                compare(flow.topic() + " payload bytes", was.payloadBytes(), is.payloadBytes());
                compare(flow.topic() + " bytes on disk", was.diskBytes(), is.diskBytes());
            }
        }
    }

    private void compare(String what, double real, double replayed) {
        judge(
                Math.abs(replayed / real - 1) <= TOLERANCE,
                String.format(
                        Locale.ROOT,
                        "%-24s %,8.0f a second, replayed as %,8.0f (%+.1f%%)",
                        what,
                        real,
                        replayed,
                        100 * (replayed / real - 1)));
    }

    /** Every topic is written to about once a second, in one of four sizes, so that each must be sampled. */
    @SuppressWarnings("FutureReturnValueIgnored") // A topic whose sends fail shows as one that was not sampled.
    private void topics(int count) throws Exception {
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        try (MeteredBroker broker = new MeteredBroker(folder.resolve("captured"));
                var producer =
                        KafkaClients.producer(Map.of("bootstrap.servers", broker.address(), "batch.size", "4096"))) {
            broker.create(IntStream.range(0, count)
                    .mapToObj(i -> new NewTopic("t" + i, 1, (short) 1))
                    .toList());
            Runnable round = () -> IntStream.range(0, count)
                    .forEach(i -> producer.send(new ProducerRecord<>("t" + i, new byte[250 << (i % 4)])));
            round.run();
            producer.flush();
            Future<?> rounds = timer.scheduleWithFixedDelay(round, 0, 1, TimeUnit.SECONDS);
            long start = System.nanoTime();
            long peakMiB = capture(broker);
            long beyond = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start) - WATCH_SECONDS;
            rounds.cancel(false);
            String output = Files.readString(folder.resolve("capture.log"));
            judge(
                    output.contains(count + " topics in ") && !output.contains("Warning"),
                    "all " + count + " topics were sampled");
            judge(beyond < 60, "it took " + beyond + " s beyond --duration");
            judge(peakMiB <= 512, "its resident memory peaked at " + peakMiB + " MiB");
        } finally {
            timer.shutdownNow();
        }
    }

    private long capture(MeteredBroker broker) throws Exception {
        return benchmark(
                "capture",
                "capture",
                "-o",
                "captured.yaml",
                "--bootstrap-servers",
                broker.address(),
                "--duration",
                WATCH_SECONDS + "s");
    }

    /** Returns the peak of its resident memory, in MiB. */
    private long benchmark(String log, String... arguments) throws Exception {
        Process process = start(
                log,
                Stream.concat(Stream.of(home.resolve("bin/benchmark").toString()), Stream.of(arguments))
                        .toArray(String[]::new));
        long peakKiB = 0;
        while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
            peakKiB = Math.max(peakKiB, peakKiB(process));
        }
        if (process.exitValue() != 0) {
            judge(false, log + " exited with " + process.exitValue());
        }
        return peakKiB >> 10;
    }

    private static long peakKiB(Process process) {
        try {
            return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException ended) {
            return 0;
        }
    }

    private Process start(String log, String... command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(log + ".log").toFile());
        if (log.equals("capture")) {
            builder.environment().put("HEAP_OPTS", "-Xmx256m");
        }
        return builder.start();
    }

    private void judge(boolean met, String text) {
        System.out.println((met ? "met:    " : "MISSED: ") + text);
        missed |= !met;
    }
}
