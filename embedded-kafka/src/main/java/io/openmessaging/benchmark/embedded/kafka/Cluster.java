package io.openmessaging.benchmark.embedded.kafka;

import io.openmessaging.benchmark.embedded.kafka.fault.BrokerFaults;
import io.openmessaging.benchmark.embedded.kafka.fault.EmbeddedBroker;
import io.openmessaging.benchmark.embedded.kafka.fault.Replication;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.child.DataFolder;
import io.openmessaging.benchmark.spi.child.Disk;
import io.openmessaging.benchmark.spi.child.FreePorts;
import io.openmessaging.benchmark.spi.child.ScratchFolder;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultContext;
import io.openmessaging.benchmark.text.Quantities;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A set of brokers that start together, and the folders that they use. */
final class Cluster implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(Cluster.class);
    private static final Duration START_LIMIT = Timeouts.scaled(Duration.ofMinutes(2));
    private static final int PORT_ATTEMPTS = 4;

    private final ClusterRequest request;
    private final BrokerConfig config;
    private final List<Disk> disks;
    private final List<BrokerProcess> brokers = new CopyOnWriteArrayList<>();
    private final List<ScratchFolder> folders = new ArrayList<>();
    private final Map<String, String> facts = new LinkedHashMap<>();
    private final String clusterId = newClusterId();
    private final Path logs;
    private volatile boolean disturbed;
    private volatile boolean closed;

    private Cluster(ClusterRequest request, BrokerConfig config, List<Disk> disks, Path logs) {
        this.request = request;
        this.config = config;
        this.disks = disks;
        this.logs = logs;
    }

    /** Returns when every broker answers and knows of the others. {@code freePorts} gives as many as it is asked for. */
    static Cluster start(ClusterRequest request, Path logs, IntFunction<List<Integer>> freePorts) {
        try {
            List<Disk> disks = Disk.under(request.logDirs());
            DiskRoom.require(disks, request);
            for (int attempt = 1; ; attempt++) {
                List<Integer> ports = freePorts.apply(BrokerConfig.portsNeeded(request));
                Cluster cluster = new Cluster(request, new BrokerConfig(request, ports), disks, logs);
                if (cluster.tryStart(attempt < PORT_ATTEMPTS)) {
                    return cluster;
                }
            }
        } catch (IOException | InterruptedException e) {
            throw BenchmarkException.because("Cannot start the embedded brokers", e);
        }
    }

    /** False when another process took a port first. Leaves nothing behind unless it returns true. */
    private boolean tryStart(boolean mayRetry) throws IOException, InterruptedException {
        boolean started = false;
        try {
            launch();
            if (!Timeouts.pollUntil(
                    START_LIMIT,
                    20L * Timeouts.factor(),
                    () -> firstDead().isPresent() || brokers.stream().allMatch(BrokerProcess::isReady))) {
                throw new BenchmarkException("The embedded brokers were not ready after "
                        + Quantities.format(START_LIMIT) + "; see their logs in " + logs);
            }
            Optional<BrokerProcess> dead = firstDead();
            if (dead.isEmpty()) {
                collectFacts();
                started = true;
            } else if (!mayRetry || !dead.get().lostItsPort()) {
                throw new BenchmarkException(dead.get().failure().orElseThrow());
            }
            return started;
        } finally {
            if (!started) {
                close();
            }
        }
    }

    private void launch() throws IOException {
        // Apart from the data, since a data disk may be mounted noexec, and codecs run code from here.
        folders.add(ScratchFolder.in(Path.of(System.getProperty("java.io.tmpdir"))));
        for (Path parent : request.logDirs()) {
            folders.add(ScratchFolder.in(parent));
        }
        while (brokers.size() < request.brokers()) {
            launchNext(request.release());
        }
    }

    private EmbeddedBroker launchNext(KafkaRelease release) throws IOException {
        int id = brokers.size() + 1;
        List<Path> own = folders.stream()
                .map(folder -> folder.path().resolve("broker-" + id))
                .toList();
        brokers.add(new BrokerProcess(id, clusterId, release, config, own.subList(1, own.size()), own.get(0), logs));
        return brokers.get(id - 1);
    }

    private synchronized EmbeddedBroker addBroker() {
        try {
            if (closed) {
                throw new IOException("the cluster has stopped");
            }
            config.addBroker();
            return launchNext(brokers.get(0).release());
        } catch (IOException e) {
            throw BenchmarkException.because("Cannot start another broker", e);
        }
    }

    private static String newClusterId() {
        byte[] id = new byte[16];
        ThreadLocalRandom.current().nextBytes(id);
        return Base64.getUrlEncoder().withoutPadding().encodeToString(id);
    }

    private Optional<BrokerProcess> firstDead() {
        return brokers.stream().filter(broker -> broker.failure().isPresent()).findFirst();
    }

    private void collectFacts() throws IOException {
        facts.putAll(brokers.get(0).facts());
        facts.put("brokers", String.valueOf(brokers.size()));

        request.jmxPassword().ifPresent(any -> facts.put("jmx", addresses(config::jmxPort)));
        Set<String> fileSystems = new TreeSet<>();
        for (int i = 0; i < request.logDirs().size(); i++) {
            Path folder = request.logDirs().get(i);
            FileStore store = Files.getFileStore(folder);
            facts.put("logDir." + (i + 1), folder + " (" + store.type() + " on " + store.name() + ")");
            fileSystems.add(store.type());
            if (DataFolder.isInMemory(folder)) {
                LOG.warn(
                        "{} is in memory, where a flush costs nothing; to measure a disk, set embedded.logDirs",
                        folder);
            }
        }
        facts.put("fileSystems", String.join(",", fileSystems));
        if (facts.containsKey(BrokerMain.UNKNOWN_SETTINGS)) {
            LOG.warn(
                    "embedded.brokerConfig: Kafka {} ignores {}, unless a plug-in reads it",
                    facts.get(BrokerMain.VERSION),
                    facts.get(BrokerMain.UNKNOWN_SETTINGS));
        }
    }

    @Override
    public String address() {
        return addresses(config::port);
    }

    private String addresses(IntUnaryOperator portOf) {
        return brokers.stream()
                .map(broker -> FreePorts.HOST + ":" + portOf.applyAsInt(broker.id()))
                .collect(Collectors.joining(","));
    }

    @Override
    public Map<String, String> facts() {
        Map<String, String> all = new LinkedHashMap<>(facts);
        // A restarted broker has a new one.
        all.put(
                "broker.pids",
                processes().values().stream().map(String::valueOf).collect(Collectors.joining(",")));
        return all;
    }

    @Override
    public FaultAction action(Fault fault, FaultContext context) {
        disturbed = true;
        return BrokerFaults.action(fault, List.copyOf(brokers), this::addBroker, context);
    }

    @Override
    public Map<String, Long> processes() {
        Map<String, Long> pids = new LinkedHashMap<>();
        brokers.forEach(broker -> pids.put("broker-" + (pids.size() + 1), broker.pid()));
        return pids;
    }

    @Override
    public boolean serves(Settings next) {
        ClusterRequest wanted = ClusterRequest.of(next);
        // An earlier run's data may still be there, so a run that does not fit beside it gets a new cluster.
        return wanted.brokersAlone().equals(request.brokersAlone())
                && DiskRoom.suffices(disks, wanted)
                && (!disturbed || restore());
    }

    /** Whether it is again the cluster that was asked for, and healthy. */
    private boolean restore() {
        try {
            disturbed = brokers.size() > request.brokers()
                    || brokers.stream().anyMatch(broker -> !broker.release().equals(request.release()))
                    || !Replication.restore(brokers);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return !disturbed;
    }

    @Override
    public void awaitDeletions() throws InterruptedException {
        DeletedLogs.awaitRemoval(folders.stream().map(ScratchFolder::path).toList());
    }

    /** A full disk comes first, since it also kills brokers. */
    @Override
    public Optional<String> failure() {
        return disks.stream()
                .flatMap(disk -> disk.aboutToFill(System.nanoTime(), "embedded.logDirs").stream())
                .findFirst()
                .or(() -> firstDead().flatMap(BrokerProcess::failure))
                .filter(cause -> !closed);
    }

    /** Kills the brokers: an orderly shutdown would only flush data that is about to be deleted. */
    @Override
    public synchronized void close() {
        closed = true;
        brokers.forEach(BrokerProcess::kill);
        brokers.forEach(BrokerProcess::close);
        folders.forEach(ScratchFolder::close);
    }
}
