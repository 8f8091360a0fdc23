package io.openmessaging.benchmark.run.fault;

import io.openmessaging.benchmark.run.fleet.Fleet;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultReport;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import io.openmessaging.benchmark.worker.Command;
import io.openmessaging.benchmark.worker.FaultCommand;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A driver's action. It runs on the lead worker, since the coordinator may not reach the system. */
final class LeadAction implements FaultAction {
    private static final Duration END_LIMIT = Timeouts.scaled(Duration.ofMinutes(2));

    private final Fleet fleet;
    private final FaultCommand.Prepare preparation;
    private volatile boolean prepared;

    LeadAction(Fleet fleet, FaultCommand.Prepare preparation) {
        this.fleet = fleet;
        this.preparation = preparation;
    }

    @Override
    public Optional<String> undoCommand() throws InterruptedException {
        return Optional.of(call(Fleet.BRIEF, new FaultCommand.FindUndo(preparation.id())))
                .filter(command -> !command.isEmpty());
    }

    @Override
    public void begin() throws InterruptedException {
        call(Fleet.NO_LIMIT, new FaultCommand.Begin(preparation.id()));
    }

    @Override
    public void end() throws InterruptedException {
        call(END_LIMIT, new FaultCommand.End(preparation.id()));
    }

    @Override
    public FaultReport report(List<SystemEvent> seen) throws InterruptedException {
        return call(Fleet.BRIEF, new FaultCommand.FindReport(preparation.id(), seen));
    }

    private <R> R call(Duration limit, Command<R> command) throws InterruptedException {
        if (!prepared) {
            fleet.onLead("the driver's action", Fleet.BRIEF, preparation);
            prepared = true;
        }
        return fleet.onLead("the driver's action", limit, command);
    }
}
