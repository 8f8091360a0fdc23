package io.openmessaging.benchmark.check;

import io.openmessaging.benchmark.check.bottleneck.BusyGroup;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Bottleneck;
import io.openmessaging.benchmark.result.Bottleneck.Limit;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts the groups that their own work holds back into the verdict on a phase, so that the system is not blamed. */
final class GroupVerdict {
    private final List<BusyGroup> busy = new ArrayList<>();

    /** Whether anything fell short that no busy group explains. */
    private boolean otherShortfall;

    private GroupVerdict() {}

    static Bottleneck complete(Bottleneck found, Phase phase, RunResult result) {
        GroupVerdict verdict = new GroupVerdict();
        Map<String, RunResult> streams = result.streams();
        if (streams.isEmpty()) {
            verdict.add(result, phase, "");
        }
        int index = result.phases().indexOf(phase);
        streams.forEach((name, stream) -> verdict.add(stream, stream.phases().get(index), name + "/"));
        return verdict.busy.isEmpty()
                ? found
                : verdict.over(found, result.figure(Names.MAX_RATE).isPresent());
    }

    private void add(RunResult stream, Phase phase, String prefix) {
        List<BusyGroup> groups = BusyGroup.in(stream, phase, prefix);
        busy.addAll(groups);
        boolean explained = groups.stream().anyMatch(BusyGroup::behind)
                && (phase.is(Phase.Trait.DRAINS) || RateCheck.producersHeld(stream, phase));
        otherShortfall |= !explained && !RateCheck.held(stream, phase);
    }

    /** A search's answer is held, and what has nothing to spare there is what limited it. */
    private Bottleneck over(Bottleneck found, boolean searched) {
        List<BusyGroup> limiting =
                busy.stream().filter(group -> searched || group.behind()).toList();
        if (limiting.isEmpty()) {
            return otherShortfall
                    ? found
                    : new Bottleneck(
                            List.of(Limit.NONE),
                            "held its target rate, but with nothing to spare in " + phrases(busy, "; and in "),
                            found.evidence());
        }
        String limited = "limited by " + phrases(limiting, "; and by ");
        boolean alone = !otherShortfall && !found.limits().contains(Limit.FAILURES);
        Stream<Limit> others =
                found.limits().stream().filter(limit -> !alone && limit != Limit.NONE && limit != Limit.UNKNOWN);
        return new Bottleneck(
                Stream.concat(others, limiting.stream().flatMap(group -> group.limit().limits().stream()))
                        .distinct()
                        .toList(),
                alone ? limited : found.detail() + "; the reading was " + limited,
                found.evidence(),
                limiting.stream().map(BusyGroup::limit).toList());
    }

    private static String phrases(List<BusyGroup> groups, String between) {
        return groups.stream().map(BusyGroup::phrase).collect(Collectors.joining(between));
    }
}
