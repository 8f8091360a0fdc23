package io.openmessaging.benchmark.run.fault;

import io.openmessaging.benchmark.run.fleet.Fleet;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultReport;
import io.openmessaging.benchmark.spi.fault.Proof;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import io.openmessaging.benchmark.worker.FaultCommand;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The {@code consumer-restart} fault: each member is closed and created again, the next once its group is whole. */
final class GroupRestart implements FaultAction {
    private final ChosenMembers members;
    private final Duration away;
    private final Duration patience;
    private final boolean watched;

    GroupRestart(ChosenMembers members, Duration away, Duration patience, boolean watched) {
        this.members = members;
        this.away = away;
        this.patience = patience;
        this.watched = watched;
    }

    @Override
    public void begin() throws InterruptedException {
        Duration limit = patience.multipliedBy(2).plus(Fleet.BRIEF);
        for (ChosenMembers turn : members.inTurns()) {
            turn.tell("closing a consumer", limit, FaultCommand.StopMembers::new);
            Thread.sleep(away.toMillis());
            turn.tell(
                    "creating a consumer again",
                    limit,
                    slots -> new FaultCommand.StartMembers(slots, patience.toMillis()));
        }
    }

    @Override
    public FaultReport report(List<SystemEvent> seen) {
        long joined = count(seen, SystemEvent.Kind.MEMBER_JOINED);
        long rebalances = count(seen, SystemEvent.Kind.GROUP_REBALANCED);
        int all = members.all().size();
        String evidence = joined + " of " + all + " members were seen replaced, with "
                + (rebalances == 0 ? "no rebalance" : rebalances == 1 ? "1 rebalance" : rebalances + " rebalances");
        Proof proof;
        if (!watched) {
            proof = Proof.unknown("this driver cannot watch its groups from outside");
        } else if (joined >= all) {
            proof = Proof.happened(evidence);
        } else {
            proof = joined + rebalances == 0 ? Proof.noEffect(evidence) : Proof.unknown(evidence);
        }
        return new FaultReport(proof, members.facts(), Map.of());
    }

    private long count(List<SystemEvent> seen, SystemEvent.Kind kind) {
        Set<String> groups = members.subscriptions();
        return seen.stream()
                .filter(event -> event.kind() == kind && event.group() != null && groups.contains(event.group()))
                .count();
    }
}
