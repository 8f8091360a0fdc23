package io.openmessaging.benchmark.run;

import io.openmessaging.benchmark.config.Drivers;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.probe.HostProbe;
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
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Supplier;

/** The brokers and stores that {@code --embedded} starts for one run. */
final class EmbeddedServices implements AutoCloseable {
    private final Path logs;
    private final RunListener listener;
    private final Map<String, Service> started = new LinkedHashMap<>();

    EmbeddedServices(Path logs, RunListener listener) {
        this.logs = logs;
        this.listener = listener;
    }

    /** The driver file to run with: the spec's own, unless the run is embedded. */
    Settings startFor(RunSpec spec) {
        return spec.embedded() ? driverOf(spec).embed(spec.driver(), spec.demand(), this::start) : spec.driver();
    }

    static Embeddable driverOf(RunSpec spec) {
        if (!(Drivers.instantiate(spec.driver()) instanceof Embeddable driver)) {
            throw new BenchmarkException(
                    "the driver " + spec.placement().variant() + " has nothing to embed; leave out --embedded");
        }
        return driver;
    }

    private Service start(String kind, Settings request) {
        ServiceProvider provider = ServiceLoader.load(ServiceProvider.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(candidate -> candidate.kind().equals(kind))
                .findFirst()
                .orElseThrow(
                        () -> new BenchmarkException("no embedded service of the kind '" + kind + "' is installed"));
        listener.step("starting embedded " + kind);
        try {
            Service service = provider.start(request, Files.createDirectories(logs));
            started.put("embedded " + kind, service);
            return service;
        } catch (IOException e) {
            throw Journal.cannotWrite(e);
        }
    }

    Map<String, Map<String, String>> facts() {
        Map<String, Map<String, String>> facts = new LinkedHashMap<>();
        started.forEach((name, service) -> facts.put(name, service.facts()));
        return facts;
    }

    /** The workload's faults, each with the service that injects it. */
    List<Cue> faultsOf(RunSpec spec) {
        return spec.workload().sections("faults").stream()
                .map(Fault::of)
                .map(this::cue)
                .toList();
    }

    private Cue cue(Fault fault) {
        Service service = started.values().stream()
                .filter(candidate -> candidate.faults().contains(fault.type()))
                .findFirst()
                .orElseThrow(() -> new BenchmarkException("no embedded service of this run has the fault '"
                        + fault.type() + "'; use --embedded with a driver that starts one, or --at on a real system"));
        return new Cue(fault.type(), fault.at(), fault.length(), () -> service.inject(fault));
    }

    /** What watches the services' processes. The workers share their machine, and watch the rest of it. */
    List<Probe> probes() {
        List<Service> services = List.copyOf(started.values());
        Supplier<Map<String, Long>> pids = () -> {
            Map<String, Long> all = new LinkedHashMap<>();
            services.forEach(service -> all.putAll(service.processes()));
            return all;
        };
        return pids.get().isEmpty() ? List.of() : List.of(HostProbe.ofEmbedded(pids));
    }

    /** Why the run must stop now. */
    Optional<String> failure() {
        return started.values().stream()
                .flatMap(service -> service.failure().stream())
                .findFirst();
    }

    /** In reverse order, since a later service may use an earlier one. */
    @Override
    public void close() {
        List<Service> services = new ArrayList<>(started.values());
        Collections.reverse(services);
        for (Service service : services) {
            try {
                service.close();
            } catch (RuntimeException e) {
                listener.warning("an embedded service did not stop cleanly: " + BenchmarkException.describe(e));
            }
        }
    }
}
