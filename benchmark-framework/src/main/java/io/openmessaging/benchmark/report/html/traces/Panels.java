package io.openmessaging.benchmark.report.html.traces;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.MainFigures;
import io.openmessaging.benchmark.analysis.answer.KeyFigures;
import io.openmessaging.benchmark.analysis.detail.Share;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.report.wording.FigureText;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.spi.Metric;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sorts any series and curves into charts: the main ones first, and the rest in a group for each prefix. */
final class Panels {
    private static final List<Statistic> STATISTICS = List.of(Statistic.P99, Statistic.P50, Statistic.SLOWEST);

    /** They fill a screen. */
    private static final int MAX_STACKED = 3;

    private Panels() {}

    /**
     * Charts that belong together. A title puts them in a fold.
     *
     * @param stacked one above the other, so that their times line up
     */
    record Group(String title, boolean open, boolean stacked, List<Panel> panels) {
        static Group main(List<Panel> panels) {
            return new Group("", true, false, panels);
        }

        static Group closed(String title, List<Panel> panels) {
            return new Group(title, false, false, panels);
        }
    }

    /** The series that share one chart. Those {@code bySource} are one figure of several disks, hosts or streams. */
    record Panel(String title, String unit, boolean bySource, List<Member> members) {}

    /**
     * One series.
     *
     * @param id short, because every run repeats it
     * @param label tells it from the panel's other members
     * @param title stands alone
     * @param judged verdicts are about it, so it is the first to be shown
     */
    record Member(@JsonIgnore String name, String id, String label, String title, int dash, boolean judged) {}

    static List<Group> overTime(Set<String> names, Findings findings) {
        MainFigures figures = findings.figures();
        Pool pool = new Pool(
                names,
                findings.workloads().stream()
                        .map(workload -> workload.judged().name())
                        .toList());
        List<Panel> lead = new ArrayList<>();
        List<Panel> main = new ArrayList<>();
        List<String> activities = new ArrayList<>(figures.activities());
        activities.add(activities.indexOf(Names.RECEIVED) + 1, Names.TOTAL_THROUGHPUT);
        add(lead, "Throughput", rates(Statistic.THROUGHPUT, activities, pool, figures), figures);
        List<String> latencies = new ArrayList<>(figures.latencies());
        // A fault shows in the latency, even where the rate holds.
        if (!latencies.isEmpty() && figures.runs().stream().anyMatch(run -> run.has(Phase.Trait.FAULT))) {
            addLatency(lead, latencies.remove(latencies.size() - 1), pool, figures);
        }
        Causes.of(figures.runs()).stream()
                .filter(pool::hasFamily)
                .limit(Math.max(1, MAX_STACKED - lead.size()))
                .forEach(cause -> addInWords(lead, cause, source -> true, pool, figures));
        add(main, "Rate", rates(Statistic.RATE, activities, pool, figures), figures);
        List<Member> backlog =
                pool.take(Names.BACKLOG, "backlog", "Backlog", 0).stream().toList();
        add(main, "Backlog", backlog, figures);
        latencies.forEach(latency -> addLatency(main, latency, pool, figures));
        List<Group> groups =
                new ArrayList<>(List.of(new Group("", true, true, lead), Group.main(main), traffic(pool, figures)));
        findings.workloads().stream()
                .flatMap(workload -> KeyFigures.of(findings, workload).stream())
                .forEach(metric -> addInWords(main, metric.name(), String::isEmpty, pool, figures));
        Map<String, List<Panel>> byPrefix = new TreeMap<>();
        pool.restBySource()
                .forEach((name, members) -> add(
                        byPrefix.computeIfAbsent(name.split("\\.", 2)[0], key -> new ArrayList<>()),
                        explained(name, members, figures),
                        members,
                        figures));
        byPrefix.forEach((prefix, panels) -> groups.add(Group.closed(prefix.isEmpty() ? "other" : prefix, panels)));
        return groups;
    }

    private static void addLatency(List<Panel> panels, String latency, Pool pool, MainFigures figures) {
        List<Member> members = new ArrayList<>();
        for (Statistic statistic : STATISTICS) {
            String name = statistic.of(latency);
            String title = FigureText.title(figures.metric(name));
            pool.take(name, statistic.label(), title, statistic == Statistic.SLOWEST ? 2 : 0)
                    .ifPresent(members::add);
        }
        add(panels, FigureText.title(figures.metric(latency)), members, figures);
    }

    /** The main figures, with a line for each stream and group. */
    private static Group traffic(Pool pool, MainFigures figures) {
        Set<String> sources = figures.runs().stream()
                .flatMap(run -> Share.ofTraffic(run).stream())
                .map(Share::name)
                .collect(Collectors.toSet());
        List<Panel> panels = new ArrayList<>();
        Stream.concat(
                        Stream.of(Names.PUBLISH_RATE, Names.CONSUME_RATE, Names.BACKLOG),
                        figures.latencies().stream().map(Statistic.P99::of))
                .forEach(figure -> addInWords(panels, figure, sources::contains, pool, figures));
        return new Group("By stream and group", true, false, panels);
    }

    /** One figure's series for some of its sources, titled in its declared words. */
    private static void addInWords(
            List<Panel> panels, String figure, Predicate<String> sources, Pool pool, MainFigures figures) {
        if (!pool.hasFamily(figure)) {
            return;
        }
        String words = FigureText.title(figures.metric(figure));
        List<Member> members = new ArrayList<>();
        for (String name : pool.family(figure)) {
            String source = Declarations.source(name);
            if (sources.test(source)) {
                pool.take(name, source.isEmpty() ? words : source, source.isEmpty() ? words : words + ": " + source, 0)
                        .ifPresent(members::add);
            }
        }
        add(panels, words, members, figures);
    }

    private static List<Member> rates(Statistic statistic, List<String> counters, Pool pool, MainFigures figures) {
        List<Member> members = new ArrayList<>();
        counters.stream().map(statistic::of).filter(pool.left::contains).forEach(name -> {
            Metric metric = figures.metric(name);
            // What is consumed mostly lies on what is published, and would hide it.
            int dash = metric.is(Metric.Trait.OF_CONSUMERS) ? 1 : 0;
            pool.take(name, name.substring(0, name.lastIndexOf('.')), FigureText.title(metric), dash)
                    .ifPresent(members::add);
        });
        return members;
    }

    static List<Group> curves(Set<String> names, MainFigures figures) {
        Pool pool = new Pool(names, List.of());
        List<Panel> main = new ArrayList<>();
        for (String latency : figures.latencies()) {
            String title = FigureText.title(figures.metric(latency));
            pool.take(latency, title, title, 0)
                    .ifPresent(member -> main.add(new Panel(title, "ms", false, List.of(member))));
        }
        List<Panel> others = new ArrayList<>();
        pool.restBySource()
                .forEach((name, members) ->
                        others.add(new Panel(explained(name, members, figures), "ms", true, members)));
        return List.of(Group.main(main), Group.closed("Other latencies", others));
    }

    /** The name, by which flags and files know a series, and its declared words if it has any. */
    private static String explained(String name, List<Member> members, MainFigures figures) {
        String words = figures.metric(members.get(0).name()).words();
        return words.contains(name) ? name : name + ": " + words;
    }

    private static void add(List<Panel> panels, String title, List<Member> members, MainFigures figures) {
        Map<String, List<Member>> byUnit = new LinkedHashMap<>();
        members.forEach(
                member -> byUnit.computeIfAbsent(figures.metric(member.name()).unit(), key -> new ArrayList<>())
                        .add(member));
        byUnit.forEach((unit, alike) -> panels.add(
                new Panel(title, unit, !Declarations.source(alike.get(0).name()).isEmpty(), alike)));
    }

    /** The names that no panel has taken yet. */
    private static final class Pool {
        private final Set<String> left;

        private final List<String> judged;

        Pool(Set<String> names, List<String> judged) {
            left = new TreeSet<>(names);
            this.judged = judged;
        }

        List<String> family(String figure) {
            return left.stream()
                    .filter(name -> Declarations.withoutSource(name).equals(figure))
                    .toList();
        }

        boolean hasFamily(String figure) {
            return !family(figure).isEmpty();
        }

        Optional<Member> take(String name, String label, String title, int dash) {
            return left.remove(name)
                    ? Optional.of(new Member(
                            name,
                            Integer.toString(left.size(), Character.MAX_RADIX),
                            label,
                            title,
                            dash,
                            judged.contains(name)))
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
