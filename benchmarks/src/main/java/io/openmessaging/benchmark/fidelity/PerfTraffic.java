package io.openmessaging.benchmark.fidelity;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.tools.ProducerPerformance;

/** Kafka's own perf-test tool, once for each of some topics, in one JVM that runs until it is killed. */
public final class PerfTraffic {
    /** Each has its own number of partitions, by which its copy in a replay is found. Size 0 sends lines of JSON. */
    static final List<Flow> FLOWS = List.of(
            new Flow("plain", 1, 300, 100, "none", 5),
            new Flow("snappy", 2, 100, 5000, "snappy", 5),
            new Flow("lz4", 3, 200, 1000, "lz4", 20),
            new Flow("zstd", 4, 400, 300, "zstd", 50),
            new Flow("gzip-json", 5, 200, 0, "gzip", 100));

    record Flow(String topic, int partitions, int rate, int bytes, String codec, int lingerMillis) {}

    private PerfTraffic() {}

    /** Takes the broker's address, and a file to write the JSON to. */
    public static void main(String[] arguments) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        Files.write(
                Path.of(arguments[1]),
                IntStream.range(0, 20_000).mapToObj(i -> order(random)).toList());
        for (Flow flow : FLOWS) {
            String[] flags = {
                "--bootstrap-server=" + arguments[0],
                "--topic=" + flow.topic,
                "--num-records=" + flow.rate * 600,
                "--throughput=" + flow.rate,
                flow.bytes == 0 ? "--payload-file=" + arguments[1] : "--record-size=" + flow.bytes,
                "--command-property",
                "compression.type=" + flow.codec,
                "linger.ms=" + flow.lingerMillis
            };
            new Thread(new FutureTask<>(() -> {
                        ProducerPerformance.main(flags);
                        return flow;
                    }))
                    .start();
        }
    }

    private static String order(SplittableRandom random) {
        return IntStream.rangeClosed(0, random.nextInt(8))
                .mapToObj(item -> "{\"product\":\"sku-" + random.nextInt(5000) + "\",\"quantity\":"
                        + random.nextInt(1, 5) + ",\"currency\":\"EUR\"}")
                .collect(Collectors.joining(
                        ",",
                        "{\"order\":\"" + new UUID(random.nextLong(), random.nextLong())
                                + "\",\"status\":\"confirmed\",\"items\":[",
                        "]}"));
    }
}
