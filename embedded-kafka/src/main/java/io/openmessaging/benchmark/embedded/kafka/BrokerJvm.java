package io.openmessaging.benchmark.embedded.kafka;

import io.openmessaging.benchmark.spi.child.ChildJvm;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The flags and the class path of a broker's JVM. */
final class BrokerJvm {
    // What Kafka's own start script passes, so that these brokers behave like installed ones.
    private static final List<String> KAFKA_COLLECTOR = List.of(
            "-XX:+UseG1GC",
            "-XX:MaxGCPauseMillis=20",
            "-XX:InitiatingHeapOccupancyPercent=35",
            "-XX:+ExplicitGCInvokesConcurrent");

    private BrokerJvm() {}

    static List<String> flags(ClusterRequest request) {
        String heap = (request.heapBytes() >> 20) + "m";
        List<String> flags = new ArrayList<>(List.of("-Xms" + heap, "-Xmx" + heap));
        if (Stream.concat(request.jvmFlags().stream(), ChildJvm.flagsFromEnvironment().stream())
                .noneMatch(flag -> flag.matches("-XX:\\+Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC"))) {
            flags.addAll(KAFKA_COLLECTOR);
        }

        flags.addAll(request.jvmFlags());
        return flags;
    }

    static List<String> classPath(ClusterRequest request, KafkaRelease release) {
        List<String> classPath = new ArrayList<>(release.jars(step -> {}).classPath());
        classPath.add(ChildJvm.locationOf(BrokerJvm.class));
        classPath.addAll(request.classPath());
        return classPath;
    }
}
