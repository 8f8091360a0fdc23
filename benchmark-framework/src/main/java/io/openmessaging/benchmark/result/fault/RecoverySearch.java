package io.openmessaging.benchmark.result.fault;

import io.openmessaging.benchmark.config.FaultTypes;
import io.openmessaging.benchmark.config.RateSchedule;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Timeline;
import io.openmessaging.benchmark.result.fault.Availability.Outage;
import io.openmessaging.benchmark.spi.fault.Proof;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Finds how long a fault troubled the clients: partitions that were out, errors, a lower rate, or far slower messages
 * than before. Outages are known to the millisecond. The rest is known only to a point of the timeline.
 */
final class RecoverySearch {
    private static final double BASELINE_SECONDS = 30;
    /** Trouble that begins so long after a fault and its trouble has another cause. */
    private static final double CALM_SECONDS = 3;
    /** A longer calm ends a spell of trouble. */
    private static final double BREAK_SECONDS = 1;
    /** What an outage held back may finish so long after it, in the next point. */
    private static final double CATCH_UP_SECONDS = 0.25;
    /** The messages that a fault holds up may have been due this long before it. */
    private static final double UNDER_WAY_SECONDS = 1;

    private static final double LOW_RATE = 0.8;
    private static final double SLOW_FACTOR = 3;
    private static final double SLOW_FROM_MS = 250;
    private static final String RATE = Names.PUBLISH_RATE;

    private final RunResult result;
    private final Timeline timeline;
    private final Phase fault;
    private final List<Disturbance> earlier;
    private final double step;
    private final double loadEnd;
    private final double next;
    private final double leastRate;
    private final RateSchedule schedule;
    private final double measuredFrom;
    private final Map<String, Double> slowMs = new HashMap<>();
    private final List<String> errors;
    private final List<Outage> outages;

    /** It began between {@code since} and {@code surelySince}. */
    private record Trouble(double since, double surelySince, double until) {}

    RecoverySearch(RunResult result, Phase fault, List<Disturbance> earlier) {
        this.result = result;
        this.fault = fault;
        this.earlier = earlier;
        timeline = result.timeline();
        step = timeline.stepSeconds();
        // Work of a fixed size ends within a point, whose rate is then low for no fault of the system.
        loadEnd = result.measuredPhases().stream()
                .mapToDouble(phase ->
                        phase.startSeconds() + phase.summary().getOrDefault(Names.PUBLISH_SECONDS, phase.seconds()))
                .max()
                .orElse(0);
        next = result.phasesWith(Phase.Trait.FAULT).stream()
                .mapToDouble(Phase::startSeconds)
                .filter(start -> start > fault.startSeconds() && start >= fault.endSeconds())
                .min()
                .orElse(Double.POSITIVE_INFINITY);
        schedule = result.messaging().rateSchedule();
        measuredFrom = result.measuredPhases().stream()
                .mapToDouble(Phase::startSeconds)
                .min()
                .orElse(0);
        // The lower quartile, less two messages, so that a rate that always varies is no trouble.
        leastRate = LOW_RATE * before(RATE, 0.25) - 2 / step;
        watch(Names.PUBLISH);
        // In a backlog, this one is the age of the messages, whatever the fault does.
        if (!result.has(Phase.Trait.PAUSES_CONSUMERS)) {
            watch(Names.endToEnd(result.totals().stamped()));
        }
        errors = result.errors().keySet().stream().map(Names::errors).toList();
        outages = result.availability().stream()
                .flatMap(some -> some.outages().stream())
                .toList();
    }

    /** A fault may strike several times, as a rolling restart does, or again when it is undone. */
    Disturbance disturbance() {
        double from = fault.startSeconds();
        double until = from;
        double longest = 0;
        int spells = 0;
        double actsUntil = actsUntil();
        for (Trouble trouble : troubles()) {
            if (trouble.since > Math.max(until, actsUntil) + CALM_SECONDS) {
                break;
            }
            if (spells == 0 || trouble.since > until + BREAK_SECONDS) {
                spells++;
                from = Math.max(fault.startSeconds(), trouble.since);
            }
            until = Math.max(until, trouble.until);
            longest = Math.max(longest, until - from);
        }
        double end = Math.max(until, fault.endSeconds());
        return new Disturbance(
                fault,
                Math.round(longest * 1e3) / 1e3,
                spells,
                recovered(until),
                end,
                next,
                worstMs(end),
                slowMs.keySet().stream()
                        .flatMapToDouble(latency -> calmBefore(latency, measuredFrom))
                        .max());
    }

    /** A command may only set the work going, so servers that go and come until the next fault are its doing. */
    private double actsUntil() {
        boolean isCommand = FaultRecord.of(result, fault)
                .filter(record -> record.type().equals(FaultTypes.COMMAND.name())
                        && record.proof().verdict() == Proof.Verdict.HAPPENED)
                .isPresent();
        return result.events().stream()
                .filter(event -> isCommand
                        && (event.kind() == SystemEvent.Kind.SERVER_LEFT
                                || event.kind() == SystemEvent.Kind.SERVER_JOINED
                                || event.seconds() < fault.endSeconds() + FaultRecord.NOTICE_SECONDS))
                .mapToDouble(SystemEvent::seconds)
                .filter(seconds -> seconds < Math.min(next, loadEnd))
                .reduce(fault.endSeconds(), Math::max);
    }

    private boolean recovered(double troubledUntil) {
        int lastPoint = pointAt(loadEnd) - 1;
        boolean troubledAtEnd = troubledUntil >= (lastPoint + 1) * step && (isLow(lastPoint) || hasErrors(lastPoint));
        List<Outage> open = outages.stream().filter(outage -> !outage.ended()).toList();
        // Without an outage to say since when, any fault may be the one that left messages stuck.
        boolean stuck = open.isEmpty()
                ? result.totals().unfinished() + result.totals().unread() > 0
                : open.stream()
                        .anyMatch(outage -> of(outage).surelySince < next && outage.fromSeconds() <= troubledUntil);
        return result.completed() && !troubledAtEnd && !stuck;
    }

    /** In the order of their starts, and without those of the next fault. */
    private List<Trouble> troubles() {
        List<Trouble> all = new ArrayList<>();
        Map<Integer, Double> outagesEnd = new HashMap<>();
        for (Outage outage : outages) {
            all.add(of(outage));
            outagesEnd.merge(pointAt(outage.toSeconds()), outage.toSeconds(), Math::max);
            outagesEnd.merge(pointAt(outage.toSeconds() + CATCH_UP_SECONDS), outage.toSeconds(), Math::max);
        }
        boolean seesWrites = result.availability().stream()
                .anyMatch(some -> some.ofWrites() && some.coverage() == Availability.Coverage.WHOLE);
        int points = timeline.points();
        for (int point = pointAt(fault.startSeconds()); point < points; point++) {
            double start = point * step;
            double end = start + step;
            // An outage that ends in a point explains the point's slow messages and its low rate.
            double until = Math.max(start, outagesEnd.getOrDefault(point, end));
            if (hasErrors(point)) {
                // Only an outage says how long a failed message had waited.
                all.add(new Trouble(
                        !seesWrites && start < fault.endSeconds() ? fault.startSeconds() : start, start, end));
            }
            if (isLow(point)) {
                all.add(new Trouble(start, start, until));
            }
            for (Map.Entry<String, Double> latency : slowMs.entrySet()) {
                double worstMs = value(latency.getKey(), point).orElse(0);
                if (worstMs > latency.getValue()) {
                    double since = (outagesEnd.containsKey(point) ? until : start) - worstMs / 1e3;
                    all.add(new Trouble(since, end - worstMs / 1e3, until));
                }
            }
        }
        return all.stream()
                .filter(trouble -> trouble.until > fault.startSeconds() && trouble.surelySince < next)
                .sorted(Comparator.comparingDouble(Trouble::since))
                .toList();
    }

    private static Trouble of(Outage outage) {
        double seconds = outage.toSeconds() - outage.fromSeconds();
        return new Trouble(
                outage.fromSeconds(),
                outage.fromSeconds() + Math.min(UNDER_WAY_SECONDS, seconds / 2),
                outage.toSeconds());
    }

    private OptionalDouble worstMs(double end) {
        return slowMs.keySet().stream()
                .flatMapToDouble(latency -> IntStream.rangeClosed(pointAt(fault.startSeconds()), pointAt(end))
                        .boxed()
                        .flatMapToDouble(point -> value(latency, point).stream()
                                .filter(ms -> point * step < next || (point + 1) * step - ms / 1e3 < next)))
                .max();
    }

    private boolean isLow(int point) {
        return (point + 1) * step <= loadEnd + 1e-6 && value(RATE, point).orElse(0) < leastRate * askedFor(point);
    }

    /** The share of the rate before the fault that a schedule still asks for, up to all of it. */
    private double askedFor(int point) {
        double then = schedule.rateAt(Math.round((fault.startSeconds() - step - measuredFrom) * 1e9));
        double now = Math.min(
                schedule.rateAt(Math.round((point * step - measuredFrom) * 1e9)),
                schedule.rateAt(Math.round(((point + 1) * step - measuredFrom) * 1e9)));
        return then > 0 ? Math.min(1, now / then) : 1;
    }

    private boolean hasErrors(int point) {
        return errors.stream().anyMatch(name -> value(name, point).isPresent());
    }

    private void watch(String latency) {
        String slowest = Statistic.SLOWEST.of(latency);
        double usualMs = before(slowest, 0.5);
        slowMs.put(slowest, Math.max(SLOW_FACTOR * usualMs, usualMs + SLOW_FROM_MS));
    }

    private int pointAt(double seconds) {
        return (int) Math.floor(seconds / step + 1e-6);
    }

    private OptionalDouble value(String name, int point) {
        return Arrays.stream(timeline.between(name, Math.max(0, point) * step, (point + 1) * step))
                .findAny();
    }

    /** A quantile of the calm before the fault, within the load that it interrupts; 0 without any. */
    private double before(String name, double quantile) {
        double loadStart = result.phases().stream()
                .filter(phase -> phase.is(Phase.Trait.PREFILLS) || phase.is(Phase.Trait.SEARCHES))
                .mapToDouble(Phase::endSeconds)
                .max()
                .orElse(0);
        double[] points = calmBefore(name, loadStart).sorted().toArray();
        return points.length == 0 ? 0 : points[(int) (quantile * (points.length - 1))];
    }

    /** The latest points that no earlier fault disturbed. */
    private DoubleStream calmBefore(String name, double notBefore) {
        return IntStream.iterate(
                        pointAt(fault.startSeconds()) - 1, point -> point * step > notBefore - 1e-6, point -> point - 1)
                .filter(point -> earlier.stream()
                        .noneMatch(other ->
                                (point + 1) * step > other.fault().startSeconds() && point * step < other.endSeconds()))
                .limit((long) Math.ceil(BASELINE_SECONDS / step))
                .boxed()
                .flatMapToDouble(point -> value(name, point).stream());
    }
}
