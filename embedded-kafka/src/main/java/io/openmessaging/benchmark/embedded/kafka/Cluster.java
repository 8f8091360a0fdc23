package io.openmessaging.benchmark.embedded.kafka;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.FaultType;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.child.Disk;
import io.openmessaging.benchmark.spi.child.FreePorts;
import io.openmessaging.benchmark.spi.child.ScratchFolder;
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
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
    private final BrokerKills kills;
    private volatile boolean closed;

    private Cluster(ClusterRequest request, BrokerConfig config, List<Disk> disks) {
        this.request = request;
        this.config = config;
        this.disks = disks;
        kills = new BrokerKills(brokers, config);
    }

    /** Returns when every broker answers and knows of the others. {@code freePorts} gives as many as it is asked for. */
    static Cluster start(ClusterRequest request, Path logs, IntFunction<List<Integer>> freePorts) {
        try {
            List<Disk> disks = Disk.under(request.logDirs());
            DiskRoom.require(disks, request);
            for (int attempt = 1; ; attempt++) {
                List<Integer> ports = freePorts.apply(BrokerConfig.portsNeeded(request));
                Cluster cluster = new Cluster(request, new BrokerConfig(request, ports), disks);
                if (cluster.tryStart(logs, attempt < PORT_ATTEMPTS)) {
                    return cluster;
                }
            }
        } catch (IOException e) {
            throw new BenchmarkException("Cannot start the embedded brokers: " + BenchmarkException.describe(e), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new BenchmarkException("Interrupted while the embedded brokers were starting", e);
        }
    }

    /** False when another process took a port first. Leaves nothing behind unless it returns true. */
    private boolean tryStart(Path logs, boolean mayRetry) throws IOException, InterruptedException {
        boolean started = false;
        try {
            launch(logs);
            Optional<BrokerProcess> dead = awaitReadyOrDead(logs);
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

    private void launch(Path logs) throws IOException {
        // Apart from the data, since a data disk may be mounted noexec, and codecs run code from here.
        Path work = scratchIn(ClusterRequest.systemTemp());
        List<Path> data = new ArrayList<>();
        for (Path parent : request.logDirs()) {
            data.add(scratchIn(parent));
        }
        String clusterId = newClusterId();
        for (int id = 1; id <= request.brokers(); id++) {
            String name = "broker-" + id;
            Properties properties = config.forBroker(
                    id, data.stream().map(folder -> folder.resolve(name)).toList());
            Path folder = Files.createDirectories(work.resolve(name));
            if (request.jmxPassword().isPresent()) {
                // In the private folder, since any user can read a command line.
                Files.writeString(
                        folder.resolve(BrokerMain.JMX_FILE),
                        config.jmxPort(id) + "\n" + request.jmxPassword().get());
            }
            brokers.add(BrokerProcess.start(id, clusterId, properties, request, folder, logs));
        }
    }

    private Path scratchIn(Path parent) throws IOException {
        ScratchFolder folder = ScratchFolder.in(parent);
        folders.add(folder);
        return folder.path();
    }

    private static String newClusterId() {
        byte[] id = new byte[16];
        ThreadLocalRandom.current().nextBytes(id);
        return Base64.getUrlEncoder().withoutPadding().encodeToString(id);
    }

    private Optional<BrokerProcess> awaitReadyOrDead(Path logs) throws InterruptedException {
        long deadline = System.nanoTime() + START_LIMIT.toNanos();
        while (true) {
            Optional<BrokerProcess> dead = brokers.stream()
                    .filter(broker -> broker.failure().isPresent())
                    .findFirst();
            if (dead.isPresent() || brokers.stream().allMatch(BrokerProcess::isReady)) {
                return dead;
            }
            if (System.nanoTime() - deadline > 0) {
                throw new BenchmarkException("The embedded brokers were not ready after "
                        + Quantities.format(START_LIMIT) + "; see their logs in " + logs);
            }
            Thread.sleep(20L * Timeouts.factor());
        }
    }

    private void collectFacts() throws IOException {
        facts.putAll(brokers.get(0).facts());
        facts.put("brokers", String.valueOf(brokers.size()));

        if (request.jmxPassword().isPresent()) {
            facts.put(
                    "jmx",
                    IntStream.rangeClosed(1, request.brokers())
                            .mapToObj(id -> FreePorts.HOST + ":" + config.jmxPort(id))
                            .collect(Collectors.joining(",")));
        }
        Set<String> fileSystems = new TreeSet<>();
        for (int i = 0; i < request.logDirs().size(); i++) {
            Path folder = request.logDirs().get(i);
            FileStore store = Files.getFileStore(folder);
            facts.put("logDir." + (i + 1), folder + " (" + store.type() + " on " + store.name() + ")");
            fileSystems.add(store.type());
            if (store.type().equals("tmpfs")) {
                LOG.warn(
                        "{} is in memory (tmpfs), where a flush costs nothing; to measure a disk, set embedded.logDirs",
                        folder);
            }
        }
        facts.put("fileSystems", String.join(",", fileSystems));
        if (facts.containsKey(BrokerMain.UNKNOWN_SETTINGS)) {
            LOG.warn(
                    "embedded.brokerConfig: Kafka ignores {}, unless a plug-in reads it",
                    facts.get(BrokerMain.UNKNOWN_SETTINGS));
        }
    }

    @Override
    public String address() {
        return IntStream.rangeClosed(1, request.brokers())
                .mapToObj(config::address)
                .collect(Collectors.joining(","));
    }

    @Override
    public Map<String, String> facts() {
        Map<String, String> all = new LinkedHashMap<>(facts);
        // A restarted broker has a new one.
        all.put(
                "broker.pids",
                brokers.stream().map(broker -> String.valueOf(broker.pid())).collect(Collectors.joining(",")));
        all.putAll(kills.facts());
        return all;
    }

    @Override
    public Set<String> faults() {
        return BrokerKills.TYPES.stream().map(FaultType::name).collect(Collectors.toSet());
    }

    @Override
    public AutoCloseable inject(Fault fault) {
        return kills.inject(fault);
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
        return wanted.brokersAlone().equals(request.brokersAlone()) && DiskRoom.suffices(disks, wanted);
    }

    /** A full disk comes first, since it also kills brokers. */
    @Override
    public Optional<String> failure() {
        Optional<String> failure;
        synchronized (disks) {
            failure = disks.stream()
                    .flatMap(disk -> disk.aboutToFill(System.nanoTime(), "embedded.logDirs").stream())
                    .findFirst();
        }
        return failure.or(() -> brokers.stream()
                        .flatMap(broker -> broker.failure().stream())
                        .findFirst())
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
