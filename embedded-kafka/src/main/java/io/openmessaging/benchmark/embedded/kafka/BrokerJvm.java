package io.openmessaging.benchmark.embedded.kafka;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.child.ChildJvm;
import java.nio.file.Files;
import java.nio.file.Path;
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
    private static final List<String> LOGGING = List.of(
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
            "-Dorg.slf4j.simpleLogger.showDateTime=true",
            "-Dorg.slf4j.simpleLogger.dateTimeFormat=HH:mm:ss.SSS");

    private BrokerJvm() {}

    static List<String> flags(ClusterRequest request) {
        String heap = (request.heapBytes() >> 20) + "m";
        List<String> flags = new ArrayList<>(List.of("-Xms" + heap, "-Xmx" + heap));
        if (Stream.concat(request.jvmFlags().stream(), ChildJvm.flagsFromEnvironment().stream())
                .noneMatch(flag -> flag.matches("-XX:\\+Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC"))) {
            flags.addAll(KAFKA_COLLECTOR);
        }
        flags.addAll(LOGGING);
        flags.addAll(request.jvmFlags());
        return flags;
    }

    static List<String> classPath(ClusterRequest request) {
        List<String> classPath = new ArrayList<>();
        classPath.add(kafkaJars().resolve("*").toString());
        classPath.add(ChildJvm.locationOf(BrokerJvm.class));
        classPath.addAll(request.classPath());
        return classPath;
    }

    private static Path kafkaJars() {
        Path home = Path.of(System.getProperty("brokerlab.home", "")).toAbsolutePath();
        return Stream.of("runtime/kafka", "embedded-kafka/target/runtime/kafka")
                .map(home::resolve)
                .filter(Files::isDirectory)
                .findFirst()
                .orElseThrow(() -> new BenchmarkException("The broker's jars are not under " + home
                        + "; unpack the whole archive, or build the checkout with 'mvn -Dquick -DskipTests package'"));
    }
}
