package io.openmessaging.benchmark.run.fault;

import io.openmessaging.benchmark.load.receive.GroupMembers;
import io.openmessaging.benchmark.run.fleet.Fleet;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultReport;
import io.openmessaging.benchmark.spi.fault.Proof;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import io.openmessaging.benchmark.text.Numbers;
import io.openmessaging.benchmark.worker.FaultCommand;
import java.util.List;
import java.util.Map;

/** The {@code consumer-pause} fault: a group's members take no messages for a time. */
final class GroupPause implements FaultAction {
    /** A consumer still delivers what it had fetched. */
    private static final double UNDER_WAY_SECONDS = 1;

    private final ChosenMembers members;
    private List<GroupMembers.PauseSeen> seenByWorkers = List.of();

    GroupPause(ChosenMembers members) {
        this.members = members;
    }

    @Override
    public void begin() throws InterruptedException {
        members.tell("pausing the consumers", Fleet.BRIEF, FaultCommand.PauseMembers::new);
    }

    @Override
    public void end() throws InterruptedException {
        seenByWorkers = members.tell("resuming the consumers", Fleet.BRIEF, FaultCommand.ResumeMembers::new);
    }

    @Override
    public FaultReport report(List<SystemEvent> seen) {
        return new FaultReport(proof(), members.facts(), Map.of());
    }

    private Proof proof() {
        for (GroupMembers.PauseSeen pause : seenByWorkers) {
            if (pause.lastSeconds() > Math.min(UNDER_WAY_SECONDS, pause.seconds() / 2)) {
                return Proof.noEffect(
                        "the consumers still received " + Numbers.number(pause.lastSeconds()) + " s into the pause");
            }
        }
        return seenByWorkers.stream().anyMatch(GroupMembers.PauseSeen::everReceived)
                ? Proof.happened("the consumers received nothing during the pause")
                : Proof.unknown("the consumers had received nothing before the pause either; start it later");
    }
}
