package io.openmessaging.benchmark.run.fault;

import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Timeline;
import io.openmessaging.benchmark.result.fault.FaultRecord;
import io.openmessaging.benchmark.spi.fault.Proof;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import io.openmessaging.benchmark.text.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Proves a fault of which nothing is known but its time: by any event in the system, or by a change for the clients
 * that noise does not make. What comes while another fault acts proves nothing.
 */
final class AnyChange {

    private static final double BASELINE_SECONDS = 30;
    private static final double TROUBLE_SECONDS = 3;
    private static final double SLOW_FACTOR = 3;
    private static final double SLOW_FROM_MS = 5;
    private static final int SERVERS_NAMED = 6;

    private final RunResult result;
    private final boolean watched;

    AnyChange(RunResult result, boolean watched) {
        this.result = result;
        this.watched = watched;
    }

    /** One that precedes the load has no phase, and no time before it to compare with. */
    Proof proofOf(String name, boolean followsAnUndoing) {
        List<Phase> faults = result.phasesWith(Phase.Trait.FAULT);
        Optional<Phase> own =
                faults.stream().filter(phase -> phase.name().equals(name)).findFirst();
        List<Phase> others =
                faults.stream().filter(phase -> !phase.name().equals(name)).toList();
        double from = own.map(Phase::startSeconds).orElse(0.0);
        double end = own.map(Phase::endSeconds).orElse(0.0);
        double until = others.stream()
                .mapToDouble(Phase::startSeconds)
                .filter(start -> start >= end)
                .reduce(end + FaultRecord.NOTICE_SECONDS, Math::min);
        List<Phase> beside = others.stream()
                .filter(other -> other.startSeconds() < until && other.endSeconds() > from)
                .toList();
        double alone = beside.stream().mapToDouble(Phase::startSeconds).reduce(until, Math::min);

        List<String> signs = signs(from, alone, end);
        if (!signs.isEmpty()) {
            return coincidence(
                            from,
                            alone,
                            end,
                            followsAnUndoing,
                            others.stream().noneMatch(other -> other.startSeconds() < from))
                    .map(Proof::unknown)
                    .orElseGet(() -> Proof.happened(String.join(", ", signs)));
        }
        if (!beside.isEmpty() && !signs(from, until, end).isEmpty()) {
            return Proof.unknown(
                    "what was seen may be the doing of " + beside.get(0).name() + "; keep the two apart");
        }
        return watched
                ? Proof.noEffect("nothing changed in the system, and the clients noticed nothing")
                : Proof.unknown("the clients noticed nothing, and this driver cannot watch its system");
    }

    /** Why the signs might have come without the command. A server does not leave by chance. */
    private Optional<String> coincidence(
            double from, double until, double end, boolean followsAnUndoing, boolean isFirst) {
        Set<SystemEvent.Kind> seen = kinds(from, until);
        if (seen.contains(SystemEvent.Kind.SERVER_LEFT)) {
            return Optional.empty();
        }
        if (followsAnUndoing
                && (isOwed(from, SystemEvent.Kind.SERVER_LEFT, SystemEvent.Kind.SERVER_JOINED)
                        || isOwed(from, SystemEvent.Kind.REPLICA_FELL_BEHIND, SystemEvent.Kind.REPLICA_CAUGHT_UP))) {
            return Optional.of("the system was still recovering from an earlier fault; start this one later");
        }
        // What came before the load is put at 0.
        boolean usual = isFirst
                && kinds(Math.max(Double.MIN_VALUE, from - BASELINE_SECONDS), from)
                        .containsAll(seen)
                && ofClients(from, Math.min(until, end + TROUBLE_SECONDS)).isEmpty();
        return Optional.of("all that was seen had also happened before it, with no fault")
                .filter(why -> usual);
    }

    private boolean isOwed(double seconds, SystemEvent.Kind loss, SystemEvent.Kind gain) {
        return events(0, seconds)
                        .mapToInt(event -> event.kind() == loss ? 1 : event.kind() == gain ? -1 : 0)
                        .sum()
                > 0;
    }

    private Set<SystemEvent.Kind> kinds(double from, double until) {
        return events(from, until).map(SystemEvent::kind).collect(Collectors.toSet());
    }

    private Stream<SystemEvent> events(double from, double until) {
        return result.events().stream().filter(event -> event.seconds() >= from && event.seconds() < until);
    }

    private List<String> signs(double from, double until, double phaseEnd) {
        List<String> signs = new ArrayList<>(ofSystem(events(from, until).toList()));
        // The longer the clients are listened to, the likelier a chance hiccup.
        ofClients(from, Math.min(until, phaseEnd + TROUBLE_SECONDS)).ifPresent(signs::add);
        return signs;
    }

    private static List<String> ofSystem(List<SystemEvent> events) {
        Map<SystemEvent.Kind, List<SystemEvent>> byKind =
                events.stream().collect(Collectors.groupingBy(SystemEvent::kind, TreeMap::new, Collectors.toList()));
        return byKind.values().stream().map(AnyChange::words).toList();
    }

    private static String words(List<SystemEvent> alike) {
        return switch (alike.get(0).kind()) {
            case SERVER_LEFT -> servers(alike) + " left";
            case SERVER_JOINED -> servers(alike) + " joined";
            case LEADER_MOVED -> partitions(alike) + " changed leader";
            case REPLICAS_MOVED -> partitions(alike) + " moved";
            case REPLICA_FELL_BEHIND -> "replicas fell behind";
            case REPLICA_CAUGHT_UP -> "replicas caught up";
            case GROUP_REBALANCED -> "a group rebalanced";
            case MEMBER_JOINED -> "a group got a new member";
            case SYSTEM_SILENT -> "the system stopped answering";
            case SYSTEM_ANSWERED -> "it answered again";
        };
    }

    private static String servers(List<SystemEvent> events) {
        List<String> names = events.stream()
                .map(event -> String.valueOf(event.server()))
                .distinct()
                .toList();
        return names.size() > SERVERS_NAMED ? names.size() + " servers" : String.join(" and ", names);
    }

    private static String partitions(List<SystemEvent> events) {
        long count = events.stream()
                .map(event -> event.topic() + "/" + event.partition())
                .distinct()
                .count();
        return count == 1 ? "1 partition" : Numbers.count(count) + " partitions";
    }

    /** Only within one load, since the next phase may be slower by design. */
    private Optional<String> ofClients(double from, double until) {
        Timeline timeline = result.timeline();
        double calmFrom = Math.max(0, from - BASELINE_SECONDS);
        double to = result.measuredPhases().stream()
                .mapToDouble(Phase::endSeconds)
                .filter(end -> end > from)
                .reduce(until, Math::min);
        for (String activity : result.errors().keySet()) {
            String errors = Names.errors(activity);
            if (timeline.between(errors, from, to).length > 0 && timeline.between(errors, calmFrom, from).length == 0) {
                return Optional.of("the clients had " + activity + " errors");
            }
        }
        return Stream.of(Names.PUBLISH, Names.endToEnd(result.totals().stamped()))
                .filter(latency -> staysSlow(Statistic.P50.of(latency), calmFrom, from, to))
                .findFirst()
                .map(latency -> "the clients were held up");
    }

    /** For some seconds on end, most messages took far longer than usual, or none finished where some always had. */
    private boolean staysSlow(String median, double calmFrom, double from, double to) {
        Timeline timeline = result.timeline();
        double step = timeline.stepSeconds();
        double[] calm =
                Arrays.stream(timeline.between(median, calmFrom, from)).sorted().toArray();
        if (calm.length == 0) {
            return false;
        }
        double slowMs = SLOW_FACTOR * calm[calm.length * 3 / 4] + SLOW_FROM_MS;
        // The first point may be empty, while the first messages are under way.
        boolean alwaysFinished = (calm.length + 1) * step >= from - calmFrom;
        int troubled = 0;
        for (long point = (long) Math.ceil(from / step - 1e-6); (point + 1) * step <= to + 1e-6; point++) {
            double[] value = timeline.between(median, point * step, (point + 1) * step);
            troubled = (value.length == 0 ? alwaysFinished : value[0] > slowMs) ? troubled + 1 : 0;
            if (troubled * step >= TROUBLE_SECONDS - 1e-6) {
                return true;
            }
        }
        return false;
    }
}
