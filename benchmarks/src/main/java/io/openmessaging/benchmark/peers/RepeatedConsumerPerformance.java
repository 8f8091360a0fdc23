package io.openmessaging.benchmark.peers;

import java.util.stream.Stream;
import org.apache.kafka.tools.ConsumerPerformance;

/** Kafka's consumer perf-test, again and again in one JVM, since one pass of a topic is too short to warm it up. */
public final class RepeatedConsumerPerformance {
    private RepeatedConsumerPerformance() {}

    public static void main(String[] arguments) {
        for (int pass = 0; ; pass++) {
            String group = "perf-test-" + ProcessHandle.current().pid() + "-" + pass;
            ConsumerPerformance.main(Stream.concat(Stream.of(arguments), Stream.of("--group", group))
                    .toArray(String[]::new));
        }
    }
}
