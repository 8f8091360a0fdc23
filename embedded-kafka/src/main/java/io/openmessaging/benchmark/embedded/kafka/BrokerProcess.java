package io.openmessaging.benchmark.embedded.kafka;

import io.openmessaging.benchmark.embedded.kafka.fault.EmbeddedBroker;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.child.ChildJvm;
import io.openmessaging.benchmark.spi.child.ChildMain;
import io.openmessaging.benchmark.text.PropertiesText;
import io.openmessaging.benchmark.text.Quantities;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** One broker: its files, and the JVM that runs it. */
final class BrokerProcess implements EmbeddedBroker, AutoCloseable {
    private static final String CONFIG_FILE = "server.properties";
    private static final Duration LIMIT = Timeouts.scaled(Duration.ofMinutes(2));
    private static final long POLL_MILLIS = 20;

    private final int id;
    private final String clusterId;
    private final BrokerConfig config;
    private final Path folder;
    private final Path log;
    private final Path quorumState;
    private final Path readyFile;
    private volatile KafkaRelease release;
    private volatile @Nullable Suspension suspension;
    private volatile ChildJvm jvm;
    /** Dead on purpose, which is no failure. */
    private volatile boolean down;

    private boolean ended;

    /** Does not wait. The caller removes {@code folder}, which takes the settings, since they may hold secrets. */
    BrokerProcess(
            int id,
            String clusterId,
            KafkaRelease release,
            BrokerConfig config,
            List<Path> logDirs,
            Path folder,
            Path logs)
            throws IOException {
        this.id = id;
        this.clusterId = clusterId;
        this.release = release;
        this.config = config;
        this.folder = folder;
        ClusterRequest request = config.request;
        Path configFile = Files.createDirectories(folder).resolve(CONFIG_FILE);
        try (OutputStream out = Files.newOutputStream(configFile)) {
            config.forBroker(id, logDirs).store(out, null);
        }
        Files.write(
                folder.resolve(BrokerMain.ASKED_FILE), request.brokerConfig().keySet());
        if (request.jmxPassword().isPresent() && id <= request.brokers()) {
            // In the private folder, since any user can read a command line.
            Files.writeString(
                    folder.resolve(BrokerMain.JMX_FILE),
                    config.jmxPort(id) + "\n" + request.jmxPassword().get());
        }
        readyFile = folder.resolve("ready.properties");
        quorumState = logDirs.get(0).resolve("__cluster_metadata-0/quorum-state");
        log = logs.resolve("broker-" + id + ".log");
        // One that is added later does not wait for the others, since one may be down.
        jvm = start(id <= request.brokers() ? request.brokers() : 0);
    }

    private ChildJvm start(int peers) throws IOException {
        ClusterRequest request = config.request;
        Files.deleteIfExists(readyFile);
        return ChildJvm.start(new ChildJvm.Launch(
                request.javaHome(),
                BrokerJvm.flags(request),
                BrokerJvm.classPath(request, release),
                // By name: loading the class here would need Kafka's jars.
                BrokerProcess.class.getPackageName() + ".BrokerMain",
                List.of(folder.resolve(CONFIG_FILE).toString(), clusterId, String.valueOf(peers), readyFile.toString()),
                folder,
                log));
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public int port() {
        return config.port(id);
    }

    @Override
    public Condition condition() {
        return down ? Condition.DOWN : suspension == null ? Condition.UP : Condition.PAUSED;
    }

    KafkaRelease release() {
        return release;
    }

    @Override
    public String version() {
        try {
            return Objects.requireNonNull(facts().get(BrokerMain.VERSION));
        } catch (IOException e) {
            throw BenchmarkException.because("Cannot read the version of " + name(), e);
        }
    }

    @Override
    public boolean isOnlyController() {
        return config.isOnlyController(id);
    }

    @Override
    public boolean isActiveController() {
        try {
            return Files.readString(quorumState).contains("\"leaderId\":" + id + ",");
        } catch (IOException noneYet) {
            return false;
        }
    }

    @Override
    public void crash() {
        down = true;
        close();
    }

    @Override
    public void stop() throws InterruptedException {
        down = true;
        try {
            jvm.terminate();
            if (!Timeouts.pollUntil(LIMIT, POLL_MILLIS, () -> jvm.exitStatus().isPresent())) {
                throw new BenchmarkException(name() + " had not shut down after " + Quantities.format(LIMIT)
                        + "; it needs most controllers up for that (log: " + log + ")");
            }
        } finally {
            close();
        }
    }

    @Override
    public synchronized void pause() {
        try {
            suspension = new Suspension(jvm.pid());
        } catch (IOException e) {
            throw BenchmarkException.because("Cannot pause " + name(), e);
        }
    }

    @Override
    public synchronized void resume() {
        try (Suspension unused = suspension) {
            suspension = null;
        } catch (IOException e) {
            throw BenchmarkException.because("Cannot resume " + name(), e);
        }
    }

    @Override
    public void install(String version) {
        release = KafkaRelease.numbered(version);
    }

    /** Does nothing once the cluster is closing. */
    @Override
    public synchronized void restart() {
        if (down && !ended) {
            try {
                jvm = start(0);
            } catch (IOException e) {
                throw BenchmarkException.because("Cannot restart " + name(), e);
            }
            down = false;
        }
    }

    @Override
    public void awaitReady() throws InterruptedException {
        Timeouts.pollUntil(LIMIT, POLL_MILLIS, () -> isReady() || failure().isPresent());
        if (!isReady()) {
            throw new BenchmarkException(
                    failure().orElse(name() + " was not ready after " + Quantities.format(LIMIT) + "; see " + log));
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
        resume();
    }
}
