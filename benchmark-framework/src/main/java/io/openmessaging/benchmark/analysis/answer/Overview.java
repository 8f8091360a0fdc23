package io.openmessaging.benchmark.analysis.answer;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.analysis.choice.Choice;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the answers of several parts come to together. */
final class Overview {
    private static final int MAX_TALLIES = 4;

    private Overview() {}

    static List<Conclusion> of(Findings findings, List<Answer.Part> parts) {
        List<Choice> chosen = parts.stream()
                .flatMap(part -> part.first(Conclusion.Chosen.class).stream())
                .map(Conclusion.Chosen::choice)
                .toList();
        if (!chosen.isEmpty()) {
            return List.of(new Conclusion.Choices(chosen));
        }
        if (findings.runs().stream().noneMatch(NamedRun::isValid)) {
            return List.of(new Conclusion.NoValidRun(
                    findings.runs().get(0), findings.runs().size()));
        }
        Optional<Compliance> compliance = Compliance.of(findings.sides());
        boolean rivals = parts.stream()
                .anyMatch(part -> part.workload().sides().stream()
                                .map(findings::system)
                                .distinct()
                                .count()
                        > 1);
        List<Conclusion> all = new ArrayList<>(shared(findings, parts));
        if (compliance.isPresent() && !rivals) {
            all.add(0, Fitness.of(findings, compliance.get()));
            return all;
        }
        compliance.ifPresent(found -> all.add(0, found));
        List<String> flawed = parts.stream()
                .filter(part -> part.workload().sides().stream()
                        .anyMatch(side -> !findings.worstRun(side).isValid()))
                .map(Answer.Part::name)
                .toList();
        if (all.isEmpty() || !flawed.isEmpty()) {
            all.add(new Conclusion.Standing(parts.size(), flawed));
        }
        return all;
    }

    private static List<? extends Conclusion> shared(Findings findings, List<Answer.Part> parts) {
        if (mostly(parts, Conclusion.NoPrice.class).isPresent()) {
            return List.of(new Conclusion.NoPrice());
        }
        if (mostly(parts, Conclusion.NoRival.class).isPresent()) {
            return List.of(new Conclusion.NoRival());
        }
        // Each part of a study has a question of its own, so their comparisons are not counted together.
        boolean oneQuestion = findings.sides().stream()
                        .map(side -> side.aim().part())
                        .distinct()
                        .count()
                == 1;
        List<SystemPair> tallies = oneQuestion ? SystemPair.of(findings, findings.comparisons()) : List.of();
        if (!tallies.isEmpty() && tallies.size() <= MAX_TALLIES) {
            return tallies;
        }
        return mostly(parts, Curve.class)
                .<Conclusion>map(Conclusion.Shapes::new)
                .or(() -> mostly(parts, Best.class).map(Conclusion.Leaders::new))
                .stream()
                .toList();
    }

    /** Each part's conclusion of this kind, by the part's name, if most parts have one. */
    private static <T extends Conclusion> Optional<Map<String, T>> mostly(List<Answer.Part> parts, Class<T> kind) {
        Map<String, T> found = new LinkedHashMap<>();
        parts.forEach(part -> part.first(kind).ifPresent(one -> found.put(part.name(), one)));
        return Optional.of(found).filter(some -> 2 * some.size() > parts.size());
    }
}
