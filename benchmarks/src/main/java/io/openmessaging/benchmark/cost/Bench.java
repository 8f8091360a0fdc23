package io.openmessaging.benchmark.cost;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * What all runs share.
 *
 * @param home the checkout
 * @param out an existing folder for logs and results
 */
record Bench(Broker broker, Path home, Path out, Duration warmup, Duration duration) {
    /** Every Java client gets these. franz-go has the same in its source. */
    static final Map<String, String> COMMON = Map.of("send.buffer.bytes", "-1", "receive.buffer.bytes", "-1");

    static final Map<String, String> PRODUCER = Map.of("acks", "all", "linger.ms", "1", "batch.size", "1048576");
    static final Map<String, String> CONSUMER = Map.of(
            "auto.offset.reset", "earliest", "enable.auto.commit", "false", "max.partition.fetch.bytes", "1048576");

    /** A compiler thread that ended would take its CPU time with it. */
    static final List<String> JVM_FLAGS =
            List.of("-Xms1g", "-Xmx1g", "-XX:+UseG1GC", "-XX:-UseDynamicNumberOfCompilerThreads");

    Path franzGo() {
        return home.resolve("benchmarks/target/franz-go");
    }
}
