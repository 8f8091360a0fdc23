package io.openmessaging.benchmark.embedded.kafka;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.child.DataFolder;
import io.openmessaging.benchmark.spi.child.Disk;
import io.openmessaging.benchmark.text.Quantities;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a driver asked for, checked as far as that is possible without a broker.
 *
 * @param racks dealt to the brokers in turn; none for brokers without a rack
 * @param logDirs existing folders, inside which the brokers get their own
 * @param brokerDefaults what a driver would like, where the release has such a setting and brokerConfig does not
 * @param payloadBytes what the run will write, before replication; 0 when unknown
 * @param classPath added after Kafka's own jars
 * @param jmxPassword with it, each broker serves JMX, at the addresses in the fact {@code jmx}
 */
record ClusterRequest(
        KafkaRelease release,
        int brokers,
        int replicationFactor,
        List<String> racks,
        List<Path> logDirs,
        Path javaHome,
        long heapBytes,
        Map<String, String> brokerDefaults,
        Map<String, String> brokerConfig,
        long payloadBytes,
        List<String> classPath,
        List<String> jvmFlags,
        Optional<String> jmxPassword) {
    private static final int MOST_BROKERS = 100;
    private static final long LEAST_HEAP_BYTES = 128L << 20;

    static ClusterRequest of(Settings request) {
        long replicationFactor = request.integer("replicationFactor").orElse(1L);
        long brokers = request.integer("brokers").orElse(replicationFactor);
        if (brokers < 1 || brokers > MOST_BROKERS) {
            throw new BenchmarkException("embedded.brokers is " + brokers + "; use 1 to " + MOST_BROKERS);
        }
        if (replicationFactor > brokers) {
            throw new BenchmarkException("replicationFactor is " + replicationFactor + ", but embedded.brokers is "
                    + brokers + "; add brokers, or use --set driver.replicationFactor=" + brokers);
        }
        Map<String, String> brokerConfig = request.properties("brokerConfig");
        BrokerConfig.refuseReserved(brokerConfig);
        return new ClusterRequest(
                KafkaRelease.of(request),
                (int) brokers,
                (int) Math.max(1, replicationFactor),
                request.texts("racks"),
                logDirs(request),
                javaHome(request),
                heapBytes(request.text("heap").orElse("1G")),
                request.properties("brokerDefaults"),
                brokerConfig,
                request.integer("payloadBytes").orElse(0L),
                request.texts("classPath"),
                request.texts("jvmFlags"),
                request.text("jmxPassword"));
    }

    /** Without what only describes the run. */
    ClusterRequest brokersAlone() {
        return new ClusterRequest(
                release,
                brokers,
                1,
                racks,
                logDirs,
                javaHome,
                heapBytes,
                brokerDefaults,
                brokerConfig,
                0,
                classPath,
                jvmFlags,
                jmxPassword);
    }

    private static List<Path> logDirs(Settings request) {
        List<Path> named = request.texts("logDirs").stream()
                .map(ClusterRequest::path)
                .distinct()
                .toList();
        List<Path> folders = named.isEmpty() ? List.of(DataFolder.byDefault()) : named;
        for (Path folder : folders) {
            Disk.requireWritable(folder, "embedded.logDirs");
            if (folder.toString().contains(",")) {
                throw new BenchmarkException("embedded.logDirs: Kafka cannot use " + folder
                        + ", which has a comma in it; name another folder");
            }
        }
        return folders;
    }

    private static Path javaHome(Settings request) {
        Path home = path(request.text("javaHome").orElse(System.getProperty("java.home")));
        if (!Files.isExecutable(home.resolve("bin/java"))) {
            throw new BenchmarkException(
                    "embedded.javaHome: " + home + " has no bin/java; name the top folder of Java 17 or later");
        }
        return home;
    }

    static Path path(String text) {
        return Path.of(text.startsWith("~/") ? System.getProperty("user.home") + text.substring(1) : text)
                .toAbsolutePath();
    }

    /** Takes the JVM's {@code 2G} as well as {@code 2GiB}. */
    private static long heapBytes(String heap) {
        long bytes;
        try {
            bytes = Quantities.bytes(heap.strip().replaceFirst("(?i)(?<=[\\d ])[kmg]$", "$0iB"));
        } catch (IllegalArgumentException e) {
            throw new BenchmarkException("embedded.heap: '" + heap + "' is not a size, such as 512M or 2GiB", e);
        }
        if (bytes < LEAST_HEAP_BYTES) {
            throw new BenchmarkException("embedded.heap: '" + heap + "' is too small for a broker; use 128M or more");
        }
        return bytes;
    }

    /** Only the count, since the settings may be secret. */
    @Override
    public String toString() {
        return brokers + " brokers";
    }
}
