package io.openmessaging.benchmark.run.fault;

import io.openmessaging.benchmark.config.FaultTypes;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.run.fleet.Fleet;
import io.openmessaging.benchmark.run.recording.PlacedClients;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultContext;
import io.openmessaging.benchmark.spi.fault.SystemState;
import io.openmessaging.benchmark.worker.FaultCommand;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** Finds a fault's action by its type: the framework's own, an embedded service's, or else the driver's. */
final class FaultActions implements FaultContext {
    private final RunSpec spec;
    private final Function<Fault, Service> services;
    private final Fleet fleet;
    private final OutsideWatch watch;
    private final AtomicInteger ids = new AtomicInteger();
    private volatile List<String> topics = List.of();
    private volatile PlacedClients clients = PlacedClients.NONE;

    FaultActions(RunSpec spec, Function<Fault, Service> services, Fleet fleet, OutsideWatch watch) {
        this.spec = spec;
        this.services = services;
        this.fleet = fleet;
        this.watch = watch;
    }

    void actOn(List<String> runTopics, PlacedClients runClients) {
        topics = runTopics;
        clients = runClients;
    }

    FaultAction of(Fault fault) {
        if (FaultTypes.actsOnConsumers(fault)) {
            ChosenMembers members = new ChosenMembers(fault, clients, fleet);
            return fault.type().equals(FaultTypes.CONSUMER_PAUSE.name())
                    ? new GroupPause(members)
                    : new GroupRestart(
                            members,
                            fault.length(),
                            Timeouts.scaled(spec.messaging().stallTimeout()),
                            watch.isWatching());
        }
        return FaultTypes.serviceOf(fault.type()).isPresent()
                ? services.apply(fault).action(fault, this)
                : new LeadAction(
                        fleet, new FaultCommand.Prepare(ids.incrementAndGet(), fault.entry(), topics, createdTopics()));
    }

    @Override
    public List<String> topics() {
        return topics;
    }

    @Override
    public List<String> createdTopics() {
        return clients.createdTopics();
    }

    @Override
    public SystemState state() throws InterruptedException {
        return watch.state();
    }

    @Override
    public FaultAction partOf(Fault fault) {
        return of(fault);
    }
}
