package io.openmessaging.benchmark.analysis;

import io.openmessaging.benchmark.spi.Check;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A check, and the run that it is of. */
public record RunCheck(NamedRun run, Check check) {
    /** Run by run. */
    public static List<RunCheck> of(List<NamedRun> runs) {
        return runs.stream()
                .flatMap(run -> run.result().checks().stream().map(check -> new RunCheck(run, check)))
                .toList();
    }

    /** Those of one name and verdict together. Repeats differ in the numbers of their details, which cannot group them. */
    public static Collection<List<RunCheck>> alike(List<RunCheck> all) {
        Function<RunCheck, Object> kind = each -> List.of(each.check.name(), each.check.verdict());
        return all.stream()
                .collect(Collectors.groupingBy(kind, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    public boolean passed() {
        return check.verdict() == Check.Verdict.PASS;
    }
}
