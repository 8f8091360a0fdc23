package io.openmessaging.benchmark.embedded.kafka;

import io.openmessaging.benchmark.spi.PropertiesText;
import io.openmessaging.benchmark.spi.child.ChildJvm;
import io.openmessaging.benchmark.spi.child.ChildMain;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Properties;

/** One broker: its files, and the JVM that runs it. */
final class Broker implements AutoCloseable {
    private final int id;
    private final Path readyFile;
    private final ChildJvm jvm;

    private Broker(int id, Path readyFile, ChildJvm jvm) {
        this.id = id;
        this.readyFile = readyFile;
        this.jvm = jvm;
    }

    /** Does not wait. The caller removes {@code folder}, which takes the settings, since they may hold secrets. */
    static Broker start(int id, String clusterId, Properties config, ClusterRequest request, Path folder, Path logs)
            throws IOException {
        Path configFile = Files.createDirectories(folder).resolve("server.properties");
        try (OutputStream out = Files.newOutputStream(configFile)) {
            config.store(out, null);
        }
        Path readyFile = folder.resolve("ready.properties");
        // By name: loading the class here would need Kafka's jars.
        String mainClass = Broker.class.getPackageName() + ".BrokerMain";
        return new Broker(
                id,
                readyFile,
                ChildJvm.start(new ChildJvm.Launch(
                        request.javaHome(),
                        BrokerJvm.flags(request),
                        BrokerJvm.classPath(request),
                        mainClass,
                        List.of(
                                configFile.toString(),
                                clusterId,
                                String.valueOf(request.brokers()),
                                readyFile.toString()),
                        folder,
                        logs.resolve("broker-" + id + ".log"))));
    }

    long pid() {
        return jvm.pid();
    }

    boolean isReady() {
        return Files.exists(readyFile);
    }

    /** What the broker said of itself when it became ready. */
    Map<String, String> facts() throws IOException {
        return PropertiesText.parse(Files.readString(readyFile));
    }

    boolean lostItsPort() {
        return jvm.exitStatus().equals(OptionalInt.of(ChildMain.PORT_TAKEN));
    }

    Optional<String> failure() {
        return jvm.death().map(death -> "Embedded broker " + id + " " + death);
    }

    /** Does not wait. */
    void kill() {
        jvm.kill();
    }

    @Override
    public void close() {
        jvm.close();
    }
}
