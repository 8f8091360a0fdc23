package io.openmessaging.benchmark.embedded.kafka;

import io.openmessaging.benchmark.spi.child.ChildJvm;
import io.openmessaging.benchmark.spi.child.ChildMain;
import io.openmessaging.benchmark.text.PropertiesText;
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
final class BrokerProcess implements AutoCloseable {
    private final int id;
    private final Path readyFile;
    private final ChildJvm.Launch launch;
    private volatile ChildJvm jvm;
    /** Dead on purpose, which is no failure. */
    private volatile boolean down;

    private boolean ended;

    private BrokerProcess(int id, Path readyFile, ChildJvm.Launch launch) throws IOException {
        this.id = id;
        this.readyFile = readyFile;
        this.launch = launch;
        jvm = ChildJvm.start(launch);
    }

    /** Does not wait. The caller removes {@code folder}, which takes the settings, since they may hold secrets. */
    static BrokerProcess start(
            int id, String clusterId, Properties config, ClusterRequest request, Path folder, Path logs)
            throws IOException {
        Path configFile = Files.createDirectories(folder).resolve("server.properties");
        try (OutputStream out = Files.newOutputStream(configFile)) {
            config.store(out, null);
        }
        Path readyFile = folder.resolve("ready.properties");
        // By name: loading the class here would need Kafka's jars.
        String mainClass = BrokerProcess.class.getPackageName() + ".BrokerMain";
        return new BrokerProcess(
                id,
                readyFile,
                new ChildJvm.Launch(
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
                        logs.resolve("broker-" + id + ".log")));
    }

    int id() {
        return id;
    }

    boolean isUp() {
        return !down;
    }

    /** Sends SIGKILL as planned, and waits until the process is gone. */
    void crash() {
        down = true;
        jvm.close();
    }

    /** Does not wait until it is ready. Does nothing once the cluster is closing. */
    synchronized void restart() throws IOException {
        if (!ended) {
            jvm = ChildJvm.start(launch);
            down = false;
        }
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
        // In this order, so that neither a crash nor a restart between the readings passes for a death.
        ChildJvm current = jvm;
        return current.death()
                .filter(death -> !down && current.equals(jvm))
                .map(death -> "Embedded broker " + id + " " + death);
    }

    /** Does not wait. */
    synchronized void kill() {
        ended = true;
        jvm.kill();
    }

    @Override
    public void close() {
        jvm.close();
    }
}
