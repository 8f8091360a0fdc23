package io.openmessaging.benchmark.cost;

import io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver;
import io.openmessaging.benchmark.driver.kafka.wire.KafkaWireDriver;
import io.openmessaging.benchmark.peers.NothingDriver;
import io.openmessaging.benchmark.peers.WireFedDriver;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.child.ChildJvm;
import io.openmessaging.benchmark.text.Quantities;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.HdrHistogram.HistogramLogReader;

/** One run of {@code bin/benchmark}, with stamps, histograms, probes and checks on, as any run has them. */
final class BrokerlabRun {

    private final Bench bench;
    private final Tool tool;
    private final CostLoad load;
    private final String name;

    BrokerlabRun(Bench bench, Tool tool, CostLoad load, String name) {
        this.bench = bench;
        this.tool = tool;
        this.load = load;
        this.name = name;
    }

    Measurement measure() throws Exception {
        boolean brokerCounts = load.kind() != CostLoad.Kind.CONSUME && tool != Tool.NOTHING;
        Trace written = new Trace();
        try (Client client = new Client(command(), bench.out().resolve(name + ".log"))) {
            client.watchUntil(() -> {
                if (brokerCounts) {
                    bench.broker().countInto(written);
                }
                return false;
            });
            Path folder = runFolder();
            Phase phase = RunFiles.read(folder.resolve(RunFiles.RESULT)).phases().stream()
                    .filter(each ->
                            each.is(load.kind() == CostLoad.Kind.CONSUME ? Phase.Trait.DRAINS : Phase.Trait.STEADY))
                    .findFirst()
                    .orElseThrow();
            long from = loadStartMillis(folder) + Math.round(1000 * phase.startSeconds());
            long to = from + Math.round(1000 * phase.seconds());
            double messages = brokerCounts
                    ? written.rise(from, to)
                    : figure(phase, tool == Tool.NOTHING ? "publish.messages" : "consume.messages");
            CostSpan whole = new CostSpan(from, to, messages);
            // A drain's phase goes on to the end of a second, but its work does not.
            CostSpan busy = load.kind() == CostLoad.Kind.CONSUME
                    ? new CostSpan(from, from + Math.round(1000 * figure(phase, "drain.seconds")), messages)
                    : whole;
            return client.measure(
                    List.of(busy),
                    OptionalDouble.of(figure(phase, "generator.cpuNsPerMessage") / client.cpuNanosPerMessage(whole)));
        }
    }

    private ProcessBuilder command() throws IOException {
        ProcessBuilder command = new ProcessBuilder(
                bench.home().resolve("bin/benchmark").toString(),
                "--keep",
                "--results",
                bench.out().resolve(name).toString(),
                "--drivers",
                write("driver.yaml", driver()),
                write("workload.yaml", workload()));
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        command.environment().put("HEAP_OPTS", String.join(" ", Bench.JVM_FLAGS));
        command.environment().put("CLASSPATH", ChildJvm.locationOf(NothingDriver.class));
        return command;
    }

    private Settings driver() {
        Settings named = Settings.EMPTY.with("name", tool.toString());
        if (tool == Tool.NOTHING) {
            return named.with("driverClass", NothingDriver.class.getName());
        }
        return named.with("driverClass", driverClass().getName())
                .with("replicationFactor", 1)
                .withProperties("topicConfig", load.kind() == CostLoad.Kind.PRODUCE ? Broker.SHORT_RETENTION : Map.of())
                .withProperties("commonConfig", Bench.COMMON)
                .withProperty(
                        "commonConfig", "bootstrap.servers", bench.broker().address())
                .withProperties("producerConfig", Bench.PRODUCER)
                .withProperties("consumerConfig", Bench.CONSUMER);
    }

    private Settings workload() {
        Settings common = Settings.EMPTY
                .with("name", load.toString())
                .with("topics", 1)
                .with("partitionsPerTopic", CostLoad.PARTITIONS)
                .with("messageSize", load.messageSize())
                // Every peer repeats one payload.
                .with("randomizedPayloadPoolSize", 1)
                .with("producersPerTopic", 1)
                .with("subscriptionsPerTopic", load.kind() == CostLoad.Kind.PRODUCE ? 0 : 1)
                .with("consumerPerSubscription", 1)
                .with("producerRate", "max")
                .with("warmupDuration", Quantities.format(bench.warmup()))
                .with("testDuration", Quantities.format(bench.duration()));
        return switch (load.kind()) {
            case PRODUCE -> tool == Tool.NOTHING ? common.with("producerRate", CostLoad.NOTHING_RATE) : common;
            // The warm-up reads as it writes. Then a backlog is built, and read with the producer paused.
            case CONSUME ->
                common.with("consumerBacklogSize", "2GiB")
                        .with("warmupProducerRate", "200MiB/s")
                        .with("drainProducerRate", 0)
                        .with("testDuration", "1s");
            case FIXED -> common.with("producerRate", CostLoad.FIXED_RATE);
        };
    }

    private Class<?> driverClass() {
        if (tool == Tool.WIRE) {
            return KafkaWireDriver.class;
        }
        return load.kind() == CostLoad.Kind.CONSUME ? WireFedDriver.class : KafkaBenchmarkDriver.class;
    }

    private String write(String file, Settings content) throws IOException {
        return Files.writeString(bench.out().resolve(file), content.toYaml()).toString();
    }

    private Path runFolder() throws IOException {
        try (Stream<Path> runs = Files.list(bench.out().resolve(name).resolve("runs"))) {
            return runs.findFirst().orElseThrow();
        }
    }

    private static long loadStartMillis(Path folder) throws IOException {
        try (HistogramLogReader histograms =
                new HistogramLogReader(folder.resolve(RunFiles.HISTOGRAMS).toFile())) {
            histograms.nextIntervalHistogram();
            return Math.round(1000 * histograms.getStartTimeSec());
        }
    }

    private double figure(Phase phase, String figure) {
        return Optional.ofNullable(phase.summary().get(figure))
                .orElseThrow(() -> new BenchmarkException(name + " has no " + figure + " in its " + phase.name()));
    }
}
