package io.openmessaging.benchmark.cost;

import io.openmessaging.benchmark.peers.BareClients;
import io.openmessaging.benchmark.peers.RepeatedConsumerPerformance;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.text.PropertiesText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.kafka.tools.ProducerPerformance;

/** One run of a tool that is not Brokerlab. It would go on for ever, and is killed when it has been measured. */
final class PeerRun {
    /** The topic that consumers read again and again. */
    static final String CORPUS = "corpus";

    private static final long CORPUS_BYTES = 2L << 30;
    /** Go has no compiler to wait for, only a heap to touch. */
    private static final Duration NATIVE_WARMUP = Duration.ofSeconds(5);

    private static final Duration START_LIMIT = Duration.ofSeconds(60);
    /** Lets the traces and the log reach past the end of the measured time. */
    private static final long MARGIN_MILLIS = 200;

    private final Bench bench;
    private final Tool tool;
    private final CostLoad load;
    private final Path log;
    private final String topic;
    private final long warmupMillis;

    PeerRun(Bench bench, Tool tool, CostLoad load, String name) {
        this.bench = bench;
        this.tool = tool;
        this.load = load;
        log = bench.out().resolve(name + ".log");
        topic = load.kind() == CostLoad.Kind.CONSUME ? CORPUS : name;
        warmupMillis = (tool == Tool.FRANZ_GO ? NATIVE_WARMUP : bench.warmup()).toMillis();
    }

    /** In full batches, which are the cheapest to read. */
    static void fillCorpus(Bench bench, CostLoad load) throws Exception {
        bench.broker().create(CORPUS, Map.of());
        ProcessBuilder fill = new ProcessBuilder(
                bench.franzGo().toString(),
                "fill",
                bench.broker().address(),
                CORPUS,
                Integer.toString(load.messageSize()),
                Long.toString(CORPUS_BYTES / load.messageSize()));
        try (Client client = new Client(fill, bench.out().resolve("fill.log"))) {
            client.watchUntil(() -> false);
        }
    }

    Measurement measure() throws Exception {
        return load.kind() == CostLoad.Kind.CONSUME ? measureReads() : measureWrites();
    }

    private Measurement measureWrites() throws Exception {
        bench.broker().create(topic, load.kind() == CostLoad.Kind.PRODUCE ? Broker.SHORT_RETENTION : Map.of());
        Trace written = new Trace();
        try (Client client = new Client(new ProcessBuilder(command()), log)) {
            long from = awaitEnd(client, () -> {
                bench.broker().countInto(written);
                return written.firstAbove(0);
            });
            long to = from + bench.duration().toMillis();
            return client.measure(List.of(new CostSpan(from, to, written.rise(from, to))), OptionalDouble.empty());
        }
    }

    /** What lies between two passes is left out: closing a consumer, and starting the next. */
    private Measurement measureReads() throws Exception {
        try (Client client = new Client(new ProcessBuilder(command()), log)) {
            long from =
                    awaitEnd(client, () -> reads().stream().map(CostSpan::from).findFirst());
            long to = from + bench.duration().toMillis();
            return client.measure(
                    reads().stream()
                            .filter(span -> span.from() >= from && span.to() <= to)
                            .toList(),
                    OptionalDouble.empty());
        }
    }

    /** Takes what tells when the load began, and returns when the measured time did. */
    private long awaitEnd(Client client, Callable<Optional<Long>> began) throws Exception {
        long latestStart = System.currentTimeMillis() + START_LIMIT.toMillis();
        long length = warmupMillis + bench.duration().toMillis() + MARGIN_MILLIS;
        client.watchUntil(() -> System.currentTimeMillis() > began.call().orElse(latestStart) + length);
        return began.call().orElseThrow(() -> new BenchmarkException(tool + " moved no messages; see " + log))
                + warmupMillis;
    }

    /** From lines that begin with a time and hold the count of this pass so far. */
    private List<CostSpan> reads() throws IOException {
        int column = tool == Tool.PERF_TEST ? 4 : 1;
        String text = Files.readString(log);
        List<CostSpan> spans = new ArrayList<>();
        long lastMillis = 0;
        long lastCount = Long.MAX_VALUE;
        for (String line : text.substring(0, text.lastIndexOf('\n') + 1).split("\n")) {
            String[] cells = line.split(", ");
            if (cells.length > column && Character.isDigit(line.charAt(0))) {
                long millis = OffsetDateTime.parse(cells[0]).toInstant().toEpochMilli();
                long count = Long.parseLong(cells[column]);
                if (count > lastCount) {
                    spans.add(new CostSpan(lastMillis, millis, (double) (count - lastCount)));
                }
                lastMillis = millis;
                lastCount = count;
            }
        }
        return spans;
    }

    private List<String> command() throws IOException {
        String address = bench.broker().address();
        String size = Integer.toString(load.messageSize());
        String messages = Long.toString(CORPUS_BYTES / load.messageSize());
        boolean reads = load.kind() == CostLoad.Kind.CONSUME;
        if (tool == Tool.FRANZ_GO) {
            return List.of(bench.franzGo().toString(), reads ? "consume" : "produce", address, topic, size, messages);
        }
        String file = properties().toString();
        if (tool == Tool.BARE_VIEWS) {
            return java(BareClients.class, "view", file, topic, messages);
        }
        if (tool == Tool.BARE) {
            return switch (load.kind()) {
                case PRODUCE -> java(BareClients.class, "produce", file, topic, size);
                case CONSUME -> java(BareClients.class, "consume", file, topic, messages);
                case FIXED -> java(BareClients.class, "both", file, topic, size, Integer.toString(CostLoad.FIXED_RATE));
            };
        }
        return reads
                ? java(
                        RepeatedConsumerPerformance.class,
                        "--bootstrap-server=" + address,
                        "--command-config=" + file,
                        "--topic=" + topic,
                        "--num-records=" + messages,
                        "--socket-buffer-size=-1",
                        "--show-detailed-stats",
                        "--reporting-interval=100",
                        "--date-format=yyyy-MM-dd'T'HH:mm:ss.SSSXXX")
                : java(
                        ProducerPerformance.class,
                        "--command-config=" + file,
                        "--topic=" + topic,
                        "--num-records=1000000000",
                        "--throughput=-1",
                        // With --record-size it would draw every byte of every message at random.
                        "--payload-file="
                                + Files.writeString(
                                        bench.out().resolve("payload.txt"), "x".repeat(load.messageSize())));
    }

    private Path properties() throws IOException {
        Map<String, String> properties =
                new HashMap<>(Map.of("bootstrap.servers", bench.broker().address()));
        Stream.of(Bench.COMMON, Bench.PRODUCER, Bench.CONSUMER).forEach(properties::putAll);
        return Files.writeString(bench.out().resolve("client.properties"), PropertiesText.format(properties));
    }

    private List<String> java(Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("@" + bench.home().resolve("bin/jvm.options"));
        command.addAll(Bench.JVM_FLAGS);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        return command;
    }
}
