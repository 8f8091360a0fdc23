package io.openmessaging.benchmark.report.html.traces;

import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.fault.Availability;
import io.openmessaging.benchmark.result.fault.Availability.Outage;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A run's partitions against time; {@code partitions.js} draws it. The topics' partitions are numbered through. Of many,
 * neighbours share a row, which is marked when any of them is.
 *
 * @param perRow how many partitions share a row
 * @param topics the first partition of each, by its label
 */
record PartitionChart(
        int partitions,
        int perRow,
        Map<String, Integer> topics,
        List<Bar> writes,
        List<Bar> reads,
        List<Bar> leaders,
        List<Moment> rebalances,
        List<Moment> servers) {
    private static final int MAX_ROWS = 100;
    /** What lies closer together than this share of the run is drawn as one. */
    private static final double FINEST = 1 / 500.0;

    /** The note says which partitions it stands for. */
    record Bar(int row, double from, double to, String note) {}

    record Moment(double at, String note) {}

    /** Something of one partition, which has this number among all. */
    private record Span(int number, double from, double to, String partition, String detail) {}

    /** Empty for a run in which no partition was watched. */
    static Optional<PartitionChart> of(RunResult result) {
        Map<String, Integer> sizes = new LinkedHashMap<>();
        Map<String, String> labels = new LinkedHashMap<>();
        for (Availability part : result.availability()) {
            if (part.partitions() > 0) {
                sizes.merge(part.topic(), part.partitions(), Math::max);
                labels.putIfAbsent(part.topic(), Objects.requireNonNullElse(part.stream(), "topic"));
            }
        }
        Map<String, Integer> firsts = new LinkedHashMap<>();
        Map<String, Integer> topics = new LinkedHashMap<>();
        int total = 0;
        for (Map.Entry<String, Integer> topic : sizes.entrySet()) {
            String label = Objects.requireNonNull(labels.get(topic.getKey()));
            boolean shared = labels.values().stream().filter(label::equals).count() > 1;
            topics.put(shared ? label + " " + topics.size() : label, total);
            firsts.put(topic.getKey(), total);
            total += topic.getValue();
        }
        if (total == 0) {
            return Optional.empty();
        }
        int perRow = (total + MAX_ROWS - 1) / MAX_ROWS;
        double finest = FINEST * result.timeline().points() * result.timeline().stepSeconds();
        return Optional.of(new PartitionChart(
                total,
                perRow,
                topics,
                bars(outages(result, firsts, Availability::ofWrites), perRow, finest),
                bars(outages(result, firsts, part -> !part.ofWrites()), perRow, finest),
                bars(leaders(result, firsts), perRow, finest),
                moments(result, finest, SystemEvent.Kind.GROUP_REBALANCED),
                moments(result, finest, SystemEvent.Kind.SERVER_LEFT, SystemEvent.Kind.SERVER_JOINED)));
    }

    private static Stream<Span> outages(RunResult result, Map<String, Integer> firsts, Predicate<Availability> wanted) {
        return result.availability().stream()
                .filter(wanted)
                .flatMap(part -> part.outages().stream().map(outage -> span(part, outage, firsts)));
    }

    private static Span span(Availability part, Outage outage, Map<String, Integer> firsts) {
        return new Span(
                firsts.getOrDefault(part.topic(), 0) + outage.partition(),
                outage.fromSeconds(),
                outage.toSeconds(),
                Integer.toString(outage.partition()),
                part.ofWrites() ? "" : "for " + part.group());
    }

    private static Stream<Span> leaders(RunResult result, Map<String, Integer> firsts) {
        return result.events().stream()
                .filter(event -> event.kind() == SystemEvent.Kind.LEADER_MOVED && firsts.containsKey(event.topic()))
                .flatMap(event -> Stream.ofNullable(event.partition())
                        .map(partition -> new Span(
                                firsts.getOrDefault(event.topic(), 0) + partition,
                                event.seconds(),
                                event.seconds(),
                                partition.toString(),
                                "to " + Objects.requireNonNullElse(event.server(), "none"))));
    }

    private static List<Bar> bars(Stream<Span> spans, int perRow, double finest) {
        List<Bar> bars = new ArrayList<>();
        List<Span> joined = new ArrayList<>();
        double until = 0;
        for (Span span : spans.sorted(Comparator.comparingInt((Span one) -> one.number / perRow)
                        .thenComparingDouble(Span::from))
                .toList()) {
            if (!joined.isEmpty()
                    && (span.number / perRow != joined.get(0).number / perRow || span.from > until + finest)) {
                bars.add(bar(joined, perRow, until));
                joined.clear();
            }
            until = joined.isEmpty() ? span.to : Math.max(until, span.to);
            joined.add(span);
        }
        if (!joined.isEmpty()) {
            bars.add(bar(joined, perRow, until));
        }
        return bars;
    }

    private static Bar bar(List<Span> joined, int perRow, double until) {
        List<String> partitions = joined.stream()
                .sorted(Comparator.comparingInt(Span::number))
                .map(Span::partition)
                .distinct()
                .toList();
        String details = Text.list(
                List.copyOf(new TreeSet<>(joined.stream().map(Span::detail).toList())));
        String note = (partitions.size() == 1 ? "partition " : "partitions ") + Text.list(partitions) + " " + details;
        return new Bar(joined.get(0).number / perRow, joined.get(0).from, until, note.strip());
    }

    private static List<Moment> moments(RunResult result, double finest, SystemEvent.Kind... kinds) {
        List<Moment> moments = new ArrayList<>();
        Moment last = null;
        for (SystemEvent event : result.events()) {
            if (List.of(kinds).contains(event.kind())) {
                Moment moment = new Moment(event.seconds(), words(event));
                if (last == null || !last.note.equals(moment.note) || moment.at > last.at + finest) {
                    moments.add(moment);
                    last = moment;
                }
            }
        }
        return moments;
    }

    private static String words(SystemEvent event) {
        return switch (event.kind()) {
            case SERVER_LEFT -> event.server() + " left";
            case SERVER_JOINED -> event.server() + " joined";
            default -> "a group rebalanced";
        };
    }
}
