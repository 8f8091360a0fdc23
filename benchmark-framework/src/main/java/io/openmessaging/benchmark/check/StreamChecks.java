package io.openmessaging.benchmark.check;

import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Makes a check of each stream, since a small one's loss or shortfall would vanish in the total. */
final class StreamChecks {
    private static final int NAMED = 3;

    private StreamChecks() {}

    /** The worst verdict, with the streams that have it. A run without streams is checked as it is. */
    static Check ofEach(RunResult result, Function<RunResult, Check> check) {
        Map<String, Check> checks = new LinkedHashMap<>();
        result.streams().forEach((name, stream) -> checks.put(name, check.apply(stream)));
        return checks.isEmpty() ? check.apply(result) : merge(checks);
    }

    private static Check merge(Map<String, Check> byStream) {
        Check worst = Collections.max(byStream.values(), Comparator.comparing(Check::verdict));
        List<String> details = byStream.entrySet().stream()
                .filter(stream ->
                        stream.getValue().verdict() != Check.Verdict.PASS || worst.verdict() == Check.Verdict.PASS)
                .sorted(Map.Entry.comparingByValue(
                        Comparator.comparing(Check::verdict).reversed()))
                .map(stream -> stream.getKey() + ": " + stream.getValue().detail())
                .toList();
        return new Check(
                worst.name(),
                worst.verdict(),
                details.stream().limit(NAMED).collect(Collectors.joining(". "))
                        + (details.size() > NAMED ? ". And " + (details.size() - NAMED) + " more of the streams" : ""),
                byStream.values().stream()
                        .flatMap(check -> check.findings().stream())
                        .distinct()
                        .toList());
    }
}
