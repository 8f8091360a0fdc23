package io.openmessaging.benchmark.report.html;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.openmessaging.benchmark.metrics.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Sorts any series and curves into charts: the main ones first, and the rest in a group for each prefix. */
final class Panels {
    private static final List<String> STATISTICS = List.of("p99Ms", "p50Ms", "maxMs");

    private Panels() {}

    /** The group without a title is the main one. */
    record Group(String title, List<Panel> panels) {}

    /** The series that share one chart. */
    record Panel(String title, String unit, List<Member> members) {}

    /**
     * One series.
     *
     * @param id short, because every run repeats it
     * @param label tells it from the panel's other members
     * @param title stands alone
     */
    record Member(@JsonIgnore String name, String id, String label, String title, int dash) {}

    static List<Group> overTime(Set<String> names, Measures measures) {
        Pool pool = new Pool(names);
        List<Panel> main = new ArrayList<>();
        for (String suffix : List.of("MiBps", "rate")) {
            List<Member> members = new ArrayList<>();
            for (String stem : measures.activities()) {
                // What is consumed mostly lies on what is published, and would hide it.
                pool.take(
                                stem + "." + suffix,
                                stem,
                                measures.named(stem + "." + suffix).title(),
                                stem.equals("consume") ? 1 : 0)
                        .ifPresent(members::add);
            }
            add(main, suffix.equals("rate") ? "Rate" : "Throughput", members, measures);
        }
        add(
                main,
                "Backlog",
                pool.take(Names.BACKLOG, "backlog", "Backlog", 0).stream().toList(),
                measures);
        for (String latency : measures.latencies()) {
            List<Member> members = new ArrayList<>();
            for (String statistic : STATISTICS) {
                String name = latency + "." + statistic;
                pool.take(
                                name,
                                statistic.replace("Ms", ""),
                                measures.named(name).title(),
                                statistic.equals("maxMs") ? 2 : 0)
                        .ifPresent(members::add);
            }
            add(main, Words.capitalised(Measure.latency(latency)), members, measures);
        }
        List<Group> groups = new ArrayList<>(List.of(new Group("", main)));
        Map<String, List<Panel>> byPrefix = new TreeMap<>();
        pool.restBySource()
                .forEach((name, members) -> add(
                        byPrefix.computeIfAbsent(name.split("\\.", 2)[0], key -> new ArrayList<>()),
                        name,
                        members,
                        measures));
        byPrefix.forEach((prefix, panels) -> groups.add(new Group(prefix.isEmpty() ? "other" : prefix, panels)));
        return groups;
    }

    static List<Group> curves(Set<String> names, Measures measures) {
        Pool pool = new Pool(names);
        List<Panel> main = new ArrayList<>();
        for (String latency : measures.latencies()) {
            String title = Words.capitalised(Measure.latency(latency));
            pool.take(latency, title, title, 0).ifPresent(member -> main.add(new Panel(title, "ms", List.of(member))));
        }
        List<Panel> others = new ArrayList<>();
        pool.restBySource().forEach((name, members) -> others.add(new Panel(name, "ms", members)));
        return others.isEmpty()
                ? List.of(new Group("", main))
                : List.of(new Group("", main), new Group("Other latencies", others));
    }

    private static void add(List<Panel> panels, String title, List<Member> members, Measures measures) {
        Map<String, List<Member>> byUnit = new LinkedHashMap<>();
        members.forEach(
                member -> byUnit.computeIfAbsent(measures.named(member.name()).unit(), key -> new ArrayList<>())
                        .add(member));
        byUnit.forEach((unit, alike) -> panels.add(new Panel(title, unit, alike)));
    }

    /** The names that no panel has taken yet. */
    private static final class Pool {
        private final Set<String> left;

        Pool(Set<String> names) {
            left = new TreeSet<>(names);
        }

        Optional<Member> take(String name, String label, String title, int dash) {
            return left.remove(name)
                    ? Optional.of(
                            new Member(name, Integer.toString(left.size(), Character.MAX_RADIX), label, title, dash))
                    : Optional.empty();
        }

        /** Names that differ only after the {@code @} belong together. */
        Map<String, List<Member>> restBySource() {
            Map<String, List<Member>> families = new TreeMap<>();
            for (String name : List.copyOf(left)) {
                String[] parts = name.split("@", 2);
                take(name, parts[parts.length - 1], name, 0)
                        .ifPresent(families.computeIfAbsent(parts[0], key -> new ArrayList<>())::add);
            }
            return families;
        }
    }
}
