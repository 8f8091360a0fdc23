package io.openmessaging.benchmark.run;

import io.openmessaging.benchmark.config.FaultTypes;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.StreamOverrides;
import io.openmessaging.benchmark.config.file.Drivers;
import io.openmessaging.benchmark.loader.Extensions;
import io.openmessaging.benchmark.probe.host.HostProbe;
import io.openmessaging.benchmark.run.recording.Journal;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Embeddable;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.ServiceProvider;
import io.openmessaging.benchmark.spi.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The brokers and stores that {@code --embedded} starts. They stay up for the next run, and so stay warm, if it can use them. */
final class EmbeddedServices implements AutoCloseable {
    private final RunListener listener;

    /** In the order of their starts. */
    private final List<Running> running = new ArrayList<>();

    /** How many of them the present run has asked for. */
    private int inUse;

    private boolean reusable;

    private record Running(String kind, Service service) {}

    EmbeddedServices(RunListener listener) {
        this.listener = listener;
    }

    /** The driver file to run with: the spec's own, unless the run is embedded. New services log to the folder. */
    Settings startFor(RunSpec spec, Path logs) {
        if (wantsFresh(spec)) {
            close();
        }
        inUse = 0;
        if (spec.embedded()) {
            prepare(spec);
        }
        Settings driver = spec.embedded()
                ? driverOf(spec)
                        .embed(forAllStreams(spec), spec.demand(), (kind, request) -> obtain(kind, request, logs))
                : spec.driver();
        stopFrom(inUse);
        return driver;
    }

    private static Settings forAllStreams(RunSpec spec) {
        return spec.driver().has(StreamOverrides.KEY)
                ? driverOf(spec)
                        .alsoServing(
                                spec.driver(),
                                spec.streams().stream().map(RunSpec::driver).toList())
                : spec.driver();
    }

    /** Fetches what an embedded run's services need, and throws if they could not serve it. */
    void prepare(RunSpec spec) {
        Map<String, Settings> requests = new HashMap<>();
        driverOf(spec).prepare(forAllStreams(spec), spec.demand(), (kind, request) -> {
            requests.put(kind, request);
            return provider(kind).prepare(request, listener::step);
        });
        List<Fault> faults =
                spec.messaging().faults().stream().sorted(FaultTypes.IN_TIME).toList();
        for (int i = 0; i < faults.size(); i++) {
            checkFault(faults.get(i), faults.subList(0, i), requests);
        }
    }

    private static void checkFault(Fault fault, List<Fault> earlier, Map<String, Settings> requests) {
        if (!FaultTypes.serviceOf(fault.type()).map(requests::containsKey).orElse(true)) {
            throw lacks(fault);
        }
        requests.entrySet().stream()
                .filter(asked -> FaultTypes.serviceOf(fault.type())
                        .map(asked.getKey()::equals)
                        .orElse(true))
                .flatMap(asked -> provider(asked.getKey()).faultProblem(asked.getValue(), fault, earlier).stream())
                .findFirst()
                .ifPresent(problem -> {
                    throw new BenchmarkException("the fault " + fault.name() + " cannot work: " + problem);
                });
    }

    /** Whether what this run leaves is worth cleaning for another. */
    boolean couldOutlast(RunSpec spec) {
        return !wantsFresh(spec) && failure().isEmpty();
    }

    /** The run has removed what it created. */
    void keepForNextRun() {
        reusable = true;
    }

    /** Stops the services, unless they are to be kept. */
    void runIsOver() {
        if (!reusable) {
            close();
        }
        reusable = false;
    }

    private static boolean wantsFresh(RunSpec spec) {
        return spec.embedded()
                && spec.driver()
                        .section("embedded")
                        .flag(Embeddable.FRESH.name())
                        .orElse(false);
    }

    static Embeddable driverOf(RunSpec spec) {
        if (!(Drivers.instantiate(spec.driver()) instanceof Embeddable driver)) {
            throw new BenchmarkException(
                    "the driver " + spec.placement().variant() + " has nothing to embed; leave out --embedded");
        }
        return driver;
    }

    private Service obtain(String kind, Settings request, Path logs) {
        Running kept = inUse < running.size() ? running.get(inUse) : null;
        if (kept == null
                || !kept.kind().equals(kind)
                || kept.service().failure().isPresent()
                || !kept.service().serves(request)) {
            stopFrom(inUse);
            running.add(new Running(kind, start(kind, request, logs)));
        }
        return running.get(inUse++).service();
    }

    private static ServiceProvider provider(String kind) {
        return Extensions.of(ServiceProvider.class).stream()
                .filter(candidate -> candidate.kind().equals(kind))
                .findFirst()
                .orElseThrow(
                        () -> new BenchmarkException("no embedded service of the kind '" + kind + "' is installed"));
    }

    private Service start(String kind, Settings request, Path logs) {
        ServiceProvider provider = provider(kind);
        listener.step("starting embedded " + kind);
        try {
            return provider.start(request, Files.createDirectories(logs));
        } catch (IOException e) {
            throw Journal.cannotWrite(e);
        }
    }

    Map<String, Map<String, String>> facts() {
        Map<String, Map<String, String>> facts = new LinkedHashMap<>();
        running.forEach(one -> facts.put("embedded " + one.kind(), one.service().facts()));
        return facts;
    }

    /** The service that has a fault's type. */
    Service with(Fault fault) {
        return running.stream()
                .filter(one -> FaultTypes.serviceOf(fault.type()).equals(Optional.of(one.kind())))
                .findFirst()
                .orElseThrow(() -> lacks(fault))
                .service();
    }

    private static BenchmarkException lacks(Fault fault) {
        return new BenchmarkException("the fault " + fault.type() + " needs an embedded "
                + FaultTypes.serviceOf(fault.type()).orElseThrow()
                + ", which this driver does not start; remove the fault, or use another driver");
    }

    /** What watches the services' processes. The workers share their machine, and watch the rest of it. */
    List<Probe> probes() {
        List<Service> services = services().toList();
        Supplier<Map<String, Long>> pids = () -> {
            Map<String, Long> all = new LinkedHashMap<>();
            services.forEach(service -> all.putAll(service.processes()));
            return all;
        };
        return pids.get().isEmpty() ? List.of() : List.of(HostProbe.ofEmbedded(pids));
    }

    void awaitDeletions() throws InterruptedException {
        for (Service service : services().toList()) {
            service.awaitDeletions();
        }
    }

    /** Why the run must stop now. */
    Optional<String> failure() {
        return services().flatMap(service -> service.failure().stream()).findFirst();
    }

    private Stream<Service> services() {
        return running.stream().map(Running::service);
    }

    Optional<Service.Folder> outsideFolder() {
        return services().flatMap(service -> service.outsideFolder().stream()).findFirst();
    }

    @Override
    public void close() {
        stop();
    }

    /** Whether all stopped cleanly, and so removed their data. */
    boolean stop() {
        return stopFrom(0);
    }

    /** In reverse order, since a later service may use an earlier one. */
    private boolean stopFrom(int index) {
        boolean clean = true;
        while (running.size() > index) {
            try {
                running.remove(running.size() - 1).service().close();
            } catch (RuntimeException e) {
                clean = false;
                listener.warning("an embedded service did not stop cleanly: " + BenchmarkException.describe(e));
            }
        }
        return clean;
    }
}
