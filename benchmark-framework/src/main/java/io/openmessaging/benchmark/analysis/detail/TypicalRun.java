package io.openmessaging.benchmark.analysis.detail;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.analysis.Side;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The run that stands for a side where only one can be shown. */
public final class TypicalRun {
    private TypicalRun() {}

    /**
     * The valid run whose judged figure is the median. Of two in the middle it is the later, which was no colder. A side
     * without such a run has its last valid one, or else its last.
     */
    public static NamedRun of(Findings findings, Side side) {
        String judged = findings.workload(side).judged().name();
        List<NamedRun> all = findings.runs(side);
        List<NamedRun> valid = all.stream().filter(NamedRun::isValid).toList();
        List<NamedRun> ranked = valid.stream()
                .filter(run -> run.result().figure(judged).isPresent())
                .sorted(Comparator.comparing(run -> run.result().figure(judged).orElseThrow()))
                .toList();
        if (ranked.isEmpty()) {
            List<NamedRun> rest = valid.isEmpty() ? all : valid;
            return rest.get(rest.size() - 1);
        }
        List<NamedRun> middle = ranked.subList((ranked.size() - 1) / 2, ranked.size() / 2 + 1);
        return Collections.max(
                middle,
                Comparator.comparingInt(
                        run -> all.stream().map(NamedRun::id).toList().indexOf(run.id())));
    }
}
