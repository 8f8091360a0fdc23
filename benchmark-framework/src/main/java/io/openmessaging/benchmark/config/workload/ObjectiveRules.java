package io.openmessaging.benchmark.config.workload;

import io.openmessaging.benchmark.config.ConsumerGroup;
import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.StreamKeys;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.input.Node;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.objective.FigureNames;
import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.config.value.Rate;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.OutgoingBatch;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Adds to a workload's objectives, and refuses those that its runs could never be judged by. */
final class ObjectiveRules {
    private ObjectiveRules() {}

    /** With one more objective, in place of any that bounds the same figure from the same side. */
    static Node.Mapping adding(Assignment added, Node.Mapping keys) {
        Node.Mapping others = keys.find(Objective.LATENCY_LIMIT.name())
                .filter(limit -> givesWay(limit, added))
                .map(limit -> keys.without(Objective.LATENCY_LIMIT.name()))
                .orElse(keys);
        Stream<Node> kept = keys.find(Objective.KEY.name()).stream()
                .flatMap(ObjectiveRules::items)
                .filter(item -> !givesWay(item, added));
        return others.with(
                Objective.KEY.name(),
                new Node.Sequence(Stream.concat(kept, Stream.of(added.node())).toList(), added.place()));
    }

    private static boolean givesWay(Node written, Assignment added) {
        try {
            Objective earlier = Objective.parse(String.valueOf(written.plain()));
            Objective later = Objective.parse(added.value());
            return earlier.figure().equals(later.figure()) && earlier.isFloor() == later.isFloor();
        } catch (IllegalArgumentException e) {
            // Reported when the list is read.
            return false;
        }
    }

    private static Stream<Node> items(Node written) {
        return written instanceof Node.Scalar line
                ? Stream.of(line.text().split(",")).map(item -> Node.Scalar.of(item.strip(), line.place()))
                : written.items().stream();
    }

    /** Reports each at the line or the flag that gave it. */
    static void check(Workload workload, Node.Mapping written, Problems problems) {
        Stream.of(Objective.LATENCY_LIMIT, Objective.KEY)
                .flatMap(key -> written.find(key.name()).stream())
                .flatMap(ObjectiveRules::items)
                .filter(item -> item.plain() != null)
                .forEach(item -> refusal(String.valueOf(item.plain()), workload)
                        .ifPresent(why -> problems.error(item.place(), why)));
        if (written.find(StreamKeys.STREAMS).orElse(null) instanceof Node.Mapping streams) {
            workload.streams().forEach((name, stream) -> {
                if (streams.find(name).orElse(null) instanceof Node.Mapping own) {
                    check(stream, own, problems);
                }
            });
        }
    }

    private static Optional<String> refusal(String text, Workload workload) {
        try {
            Objective objective = Objective.parse(text);
            return FigureNames.refusal(objective.figure())
                    .or(() -> impossible(objective))
                    .or(() -> absence(objective.figure(), workload));
        } catch (IllegalArgumentException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    private static Optional<String> absence(String figure, Workload workload) {
        if (workload.operations().isPresent()) {
            return Optional.of("a run of operations has no " + figure).filter(why -> isOfTraffic(figure));
        }
        String name = Declarations.withoutSource(figure);
        if (workload.streams().isEmpty()
                || name.equals(figure)
                || !(isOfTraffic(name) || name.startsWith(Objective.TOTALS))) {
            // At the top of a workload with streams, the sum of them has no groups to ask.
            return absence(figure, workload.messaging())
                    .or(() -> workload.streams().isEmpty()
                            ? absentGroup(figure, workload.messaging())
                            : Optional.empty());
        }
        String[] path = figure.substring(name.length() + 1).split("/", 2);
        String source = path[0];
        Workload stream = workload.streams().get(source);
        return stream != null
                ? absence(figure, stream.messaging())
                        .or(() -> absentGroup(path.length > 1 ? name + "@" + path[1] : name, stream.messaging()))
                : Optional.of(source + " is not a stream; the streams are "
                        + String.join(", ", workload.streams().keySet()));
    }

    /** For a consumers' figure of a group that is not there, or of work that no group does. */
    private static Optional<String> absentGroup(String figure, MessagingWorkload workload) {
        String name = Declarations.withoutSource(figure);
        String source = figure.substring(name.length());
        if (!Declarations.ENGINE.is(name, Metric.Trait.OF_CONSUMERS) || source.matches("@topic-\\d+(/.*)?")) {
            return Optional.empty();
        }
        List<ConsumerGroup> groups = workload.groupsApart();
        List<ConsumerGroup> meant = groups.stream()
                .filter(group -> source.isEmpty() || group.source().equals(source))
                .toList();
        if (meant.isEmpty() && !source.isEmpty() && !workload.namedGroups().isEmpty()) {
            return Optional.of(source.substring(1) + " is not a group; the groups are "
                    + groups.stream().map(ConsumerGroup::name).collect(Collectors.joining(", ")));
        }
        return Declarations.origins(name).anyMatch(Names.PROCESSED::equals)
                        && meant.stream().allMatch(group -> group.processing() == null)
                ? Optional.of("this run has no " + figure + "; it needs a group with a processingTime")
                : Optional.empty();
    }

    private static boolean isOfTraffic(String figure) {
        return Declarations.ENGINE.is(figure, Metric.Trait.OF_SENDS)
                || Declarations.ENGINE.is(figure, Metric.Trait.OF_CONSUMERS);
    }

    private static Optional<String> impossible(Objective objective) {
        return FigureNames.isKnown(objective.figure())
                        && !objective.isFloor()
                        && objective.bound() <= 0
                        && !objective.allows(0)
                ? Optional.of("no run can meet " + objective + "; write a bound above 0, or = 0")
                : Optional.empty();
    }

    private static Optional<String> absence(String figure, MessagingWorkload workload) {
        String none = "this run has no " + figure;
        Declarations engine = Declarations.ENGINE;
        if (engine.is(figure, Metric.Trait.OF_SENDS) && workload.producersPerTopic() == 0) {
            return Optional.of(none + "; it needs producers");
        }
        if (engine.is(figure, Metric.Trait.OF_CONSUMERS) && workload.readingSubscriptions() == 0) {
            return Optional.of(none + "; it needs consumers, so write subscriptionsPerTopic: 1");
        }
        if (engine.is(figure, Metric.Trait.OF_DRAIN) && workload.backlogBytes() + workload.prefillBytes() == 0) {
            return Optional.of(none + "; it needs a consumerBacklogSize or a prefill");
        }
        if (Set.of(Names.MAX_RATE, Names.MAX_SCALE).contains(figure)
                && workload.rate().kind() != Rate.Kind.SEARCH) {
            return Optional.of(none + "; write scale: search to search for it");
        }

        if ((workload.stampMessages() && workload.allowsStamps())
                || Declarations.origins(figure).noneMatch(Names.END_TO_END::equals)) {
            return Optional.empty();
        }
        return Optional.of(none + ", since its messages are not stamped; "
                + (workload.stampMessages()
                        ? "make them " + OutgoingBatch.MAX_STAMP_BYTES + " bytes or more"
                        : "set stampMessages: true")
                + ", or limit " + Declarations.statistic(figure).orElseThrow().of(Names.END_TO_END_BY_TIMESTAMP));
    }
}
