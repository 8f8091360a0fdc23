package io.openmessaging.benchmark.worker;

import io.openmessaging.benchmark.config.StreamOverrides;
import io.openmessaging.benchmark.config.file.Drivers;
import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.load.Closing;
import io.openmessaging.benchmark.load.HeapReserve;
import io.openmessaging.benchmark.load.Load;
import io.openmessaging.benchmark.load.RunTime;
import io.openmessaging.benchmark.load.messaging.MessagingLoad;
import io.openmessaging.benchmark.load.messaging.StreamLoads;
import io.openmessaging.benchmark.loader.ContextLoader;
import io.openmessaging.benchmark.loader.InstalledDriver;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.metrics.Snapshot;
import io.openmessaging.benchmark.probe.GeneratorProbe;
import io.openmessaging.benchmark.probe.Host;
import io.openmessaging.benchmark.probe.PauseProbe;
import io.openmessaging.benchmark.probe.host.HostProbe;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Observed;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.Timeouts;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run on one worker: its driver, load, probes and ticker. A stream has one too, for its driver and load. */
final class Session {
    private static final Duration CLOSE_LIMIT = Timeouts.scaled(Duration.ofSeconds(10));

    private final @Nullable BenchmarkDriver driver;
    private final Settings driverFile;
    private final Consumer<Snapshot> observer;
    private final Clock clock;
    private final RunTime time;
    private final DriverFaults faults;
    private final ProbeSet probes = new ProbeSet();
    private final Map<String, Session> streams = new ConcurrentHashMap<>();

    /** By what they override in the run's file. */
    private final Map<Settings, BenchmarkDriver> streamDrivers = new ConcurrentHashMap<>();

    private volatile @Nullable Load load;
    private volatile @Nullable Ticker ticker;

    /** A monitor has no driver. */
    Session(@Nullable BenchmarkDriver driver, Settings driverFile, Clock clock, Consumer<Snapshot> observer) {
        this(driver, driverFile, clock, new RunTime(clock), observer);
        HeapReserve.renew();
    }

    private Session(
            @Nullable BenchmarkDriver driver,
            Settings driverFile,
            Clock clock,
            RunTime time,
            Consumer<Snapshot> observer) {
        this.driverFile = driverFile;
        this.driver = driver;
        this.observer = observer;
        this.clock = clock;
        this.time = time;
        this.faults = new DriverFaults(clock, time);
    }

    /** A driver sees none of the keys that are the framework's own. */
    static void initialize(BenchmarkDriver driver, Settings file) throws IOException, InterruptedException {
        Drivers.initialize(
                driver,
                file.without(InstalledDriver.FOLDER.name())
                        .without(StreamOverrides.KEY)
                        .toYaml()
                        .getBytes(StandardCharsets.UTF_8));
    }

    /** For one stream at a time. */
    void openStream(String name, Settings overrides, StreamLoads.Share share) throws IOException, InterruptedException {
        Settings file = StreamOverrides.layOver(driverFile, overrides);
        BenchmarkDriver own = overrides.equals(Settings.EMPTY) ? driver() : streamDrivers.get(overrides);
        if (own == null) {
            own = Drivers.instantiate(file);
            streamDrivers.put(overrides, own);
            initialize(own, file);
        }
        Session stream = new Session(own, file, clock, time, observer);
        streams.put(name, stream);
        time.addStream();
        load(StreamLoads.class, unused -> new StreamLoads()).add(name, stream.messaging(), share);
    }

    Session stream(String name) {
        Session stream = streams.get(name);
        if (stream == null) {
            throw new BenchmarkException("this run has no stream " + name);
        }
        return stream;
    }

    MessagingLoad messaging() {
        return load(MessagingLoad.class, runTime -> new MessagingLoad(driver(), runTime));
    }

    DriverFaults faults() {
        return faults;
    }

    BenchmarkDriver driver() {
        if (driver == null) {
            throw new BenchmarkException("a monitor has no driver");
        }
        return driver;
    }

    /** The threads that a command starts inherit it. */
    ContextLoader enter() {
        return ContextLoader.of(driver);
    }

    /** The run's load, made on first use. */
    synchronized <T extends Load> T load(Class<T> kind, Function<RunTime, T> create) {
        if (load == null) {
            load = create.apply(time);
        }
        return kind.cast(load());
    }

    Load load() {
        Load present = load;
        if (present == null) {
            throw new BenchmarkException("this run has no load yet");
        }
        return present;
    }

    void add(Probe probe) {
        probes.add(List.of(probe));
    }

    ProbeReply watch(List<String> topics, boolean lead, Host host) throws InterruptedException {
        if (host.role().equals(Host.LOAD)) {
            probes.add(List.of(new GeneratorProbe(), PauseProbe.start(clock)));
        }
        probes.add(List.of(HostProbe.of(host)));
        if (driver instanceof Observed observed) {
            probes.add(observed.probes(topics, lead));
        }
        for (BenchmarkDriver ofStream : streamDrivers.values()) {
            if (ofStream instanceof Observed observed) {
                probes.add(observed.probes(topics, false));
            }
        }
        return probes.warmUp();
    }

    void align(long originNanos, long wallShiftNanos) {
        time.startAt(originNanos, wallShiftNanos);
        load().listen();
    }

    void start(long intervalNanos) {
        load().start();
        Ticker started = new Ticker(load(), probes, time, intervalNanos, observer);
        ticker = started;
        started.start();
    }

    Ticker ticker() {
        Ticker running = ticker;
        if (running == null) {
            throw new BenchmarkException("this run has not started");
        }
        return running;
    }

    ProbeReply finish(Map<String, Double> summary) throws InterruptedException {
        stopTicker();
        return probes.evidence(summary);
    }

    List<String> closeLoad() {
        stopTicker();
        Load present = load;
        return present == null ? List.of() : present.close();
    }

    List<String> close() {
        List<String> problems = new ArrayList<>(closeLoad());
        probes.close(CLOSE_LIMIT).ifPresent(problems::add);
        Closing.within(CLOSE_LIMIT, "faults", List.of(faults)).ifPresent(problems::add);
        Closing.within(
                        CLOSE_LIMIT,
                        "driver",
                        Stream.concat(streamDrivers.values().stream(), Stream.ofNullable(driver))
                                .toList())
                .ifPresent(problems::add);
        return problems;
    }

    private void stopTicker() {
        Ticker running = ticker;
        if (running != null) {
            running.stop();
        }
    }
}
