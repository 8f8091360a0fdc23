package io.openmessaging.benchmark.check;

import io.openmessaging.benchmark.check.bottleneck.BusyGroup;
import io.openmessaging.benchmark.check.bottleneck.Throttling;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.text.Numbers;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whether the target rate was reached. When it was not, latencies measure a growing queue and not the system. */
final class RateCheck {

    static final String NAME = "rate";
    static final double REACHED = 0.99;
    private static final double UNDER_WAY_AT_A_FAULT_SECONDS = 0.1;

    private RateCheck() {}

    static Check of(RunResult result) {
        return StreamChecks.ofEach(result, RateCheck::ofOneStream);
    }

    /** A step that falls behind and a later one that catches up would pass together, so each must pass. */
    private static Check ofOneStream(RunResult result) {
        Check reached = result.measuredPhases().stream()
                .filter(phase -> result.has(Phase.Trait.SCHEDULED))
                .flatMap(phase -> Stream.of(of(result, List.of(phase)))
                        .filter(check -> check.verdict() == Check.Verdict.WARN)
                        .map(check -> check.saying("in " + phase.name() + ", " + check.detail())))
                .findFirst()
                .orElseGet(() -> overall(result));
        return reached.verdict() == Check.Verdict.PASS ? queueFromWarmUp(result).orElse(reached) : reached;
    }

    /** More than the target can finish only if it was due earlier. */
    private static Optional<Check> queueFromWarmUp(RunResult result) {
        Phase first = result.measuredPhases().get(0);
        Double target = first.targetRate();
        if (target == null || dueRate(first) <= 0 || !result.has(Phase.Trait.WARMS_UP)) {
            return Optional.empty();
        }
        int subscriptions = result.messaging().readingSubscriptions();
        double due = dueRate(first);
        double published = first.amount(Names.PUBLISH_RATE) / due;
        double read = first.amount(Names.CONSUME_RATE) / due / Math.max(1, subscriptions);
        List<Phase> phases = List.of(first);
        if (!new QueueEvidence(result, phases, Names.PUBLISH).shrank((published - 1) * first.seconds())
                && !new QueueEvidence(result, phases, endToEnd(result)).shrank((read - 1) * first.seconds())) {
            return Optional.empty();
        }
        return Optional.of(Check.warn(
                        NAME,
                        "these latencies hold a queue left from the warm-up: reached "
                                + Numbers.percent(Math.max(published, read))
                                + " of the target while it cleared; use --warmup auto, which waits for it to go")
                .finding(Check.Finding.SATURATED));
    }

    /** The name of the end-to-end latency that the run has: without stamps, that from the driver's timestamps. */
    static String endToEnd(RunResult result) {
        return result.timeline().series().containsKey(Statistic.P50.of(Names.END_TO_END))
                ? Names.END_TO_END
                : Names.END_TO_END_BY_TIMESTAMP;
    }

    private static Check overall(RunResult result) {
        Check whole = of(result, result.measuredPhases());
        PlannedFaults faults = new PlannedFaults(result);
        return whole.verdict() == Check.Verdict.WARN
                        && !faults.isEmpty()
                        && faults.unrecovered().isEmpty()
                ? outside(faults, result).orElse(whole)
                : whole;
    }

    /** A planned fault may cost throughput without saturating anything. Empty if the rest of the time fell short too. */
    private static Optional<Check> outside(PlannedFaults faults, RunResult result) {
        int subscriptions = result.messaging().readingSubscriptions();
        double step = faults.calm().stepSeconds();
        double due = 0;
        double sent = 0;
        double unread = 0;
        double slack = 0;
        for (Phase phase : result.measuredPhases()) {
            double target = Objects.requireNonNullElse(phase.targetRate(), 0.0);
            double[] published = faults.calm().between(Names.PUBLISH_RATE, phase.startSeconds(), phase.endSeconds());
            due += target * published.length * step;
            due += step
                    * Arrays.stream(faults.calm()
                                    .between(
                                            Statistic.PER_SECOND.of(Names.ABOVE_MEAN),
                                            phase.startSeconds(),
                                            phase.endSeconds()))
                            .sum();
            sent += Arrays.stream(published).sum() * step
                    + aborted(phase) * published.length * step / Math.max(step, phase.seconds());
            if (subscriptions > 0 && !phase.is(Phase.Trait.HOLDS_BACKLOG)) {
                double[] read = faults.calm().between(Names.CONSUME_RATE, phase.startSeconds(), phase.endSeconds());
                unread += (Arrays.stream(published).sum() - Arrays.stream(read).sum() / subscriptions) * step;
            }
            slack += 1 + target * UNDER_WAY_AT_A_FAULT_SECONDS;
        }
        if (due == 0) {
            return Optional.empty();
        }
        return Math.max(due - sent, unread) > (1 - REACHED) * due + slack
                ? Optional.empty()
                : Optional.of(Check.pass(
                        NAME,
                        "reached " + Numbers.percent(sent / due) + " of the target outside " + faults.names()
                                + " and the recovery; the run's rates and latencies include those"));
    }

    /** Whether a phase got all that it asked for. In a drain, the consumers ask for all there is. */
    static boolean held(RunResult result, Phase phase) {
        Collection<RunResult> streams = result.streams().values();
        if (!streams.isEmpty()) {
            int place = result.phases().indexOf(phase);
            return streams.stream()
                    .allMatch(stream -> held(stream, stream.phases().get(place)));
        }
        return phase.targetRate() != null
                && !phase.is(Phase.Trait.DRAINS)
                && of(result, List.of(phase)).verdict() == Check.Verdict.PASS;
    }

    private static Check of(RunResult result, List<Phase> measured) {
        if (Phase.secondsOf(measured) == 0) {
            return Check.unknown(NAME, "the run ended before anything was measured");
        }
        List<Phase> scheduled = measured.stream()
                .filter(phase -> phase.targetRate() != null && phase.targetRate() > 0 && phase.seconds() > 0)
                .toList();
        if (scheduled.isEmpty()) {
            return Check.pass(NAME, "closed loop: there was no target rate, and latencies run from the send");
        }
        double seconds =
                scheduled.stream().mapToDouble(RateCheck::sendingSeconds).sum();
        double target = sum(scheduled, phase -> dueRate(phase) * sendingSeconds(phase)) / seconds;
        if (target <= 0) {
            return Check.pass(NAME, "no message was due");
        }
        double reached =
                sum(scheduled, phase -> rate(phase, Names.ACKNOWLEDGED) * sendingSeconds(phase) + aborted(phase))
                        / seconds;
        double behindSeconds = (1 - reached / target) * seconds - 1 / target;
        boolean refused = sum(scheduled, phase -> phase.amount(Names.FAILED)) > (1 - REACHED) * target * seconds;
        String figures = Numbers.number(reached) + " of " + Numbers.number(target) + " msg/s ("
                + Numbers.percent(reached / target)
                + (result.totals().aborted() > 0 ? ", aborted sends included)" : ")");
        if (reached < REACHED * target
                && (refused || new QueueEvidence(result, scheduled, Names.PUBLISH).grew(behindSeconds))) {
            return Check.warn(
                            NAME,
                            "saturated; these latencies describe a queue: reached " + figures + "; "
                                    + quotaAdvice(result, scheduled).orElse(advice(result)))
                    .finding(Check.Finding.SATURATED);
        }
        return consumersBehind(result, scheduled.get(scheduled.size() - 1))
                .orElse(Check.pass(
                        NAME,
                        "reached " + figures + (reached < REACHED * target ? "; the rest was still under way" : "")));
    }

    private static Optional<String> quotaAdvice(RunResult result, List<Phase> phases) {
        return phases.stream()
                .flatMap(phase -> Throttling.in(phase.summary(), result.declarations()).stream())
                .findFirst()
                .map(quota -> quota.what() + " held the load back: raise it, or lower producerRate");
    }

    private static String advice(RunResult result) {
        return GeneratorCheck.driverBlocks(result.summary())
                ? "that is the limit of a driver that sends one message at a time, and the system may take more;"
                        + " do as the generator check says"
                : result.spec().resolved().streamName().isPresent()
                                || result.messaging().pacing().scale().factor() != 1
                        ? "lower scale, or set it to search to find the limit"
                        : "lower producerRate, or set it to 0 to find the limit";
    }

    private static double sum(List<Phase> phases, ToDoubleFunction<Phase> value) {
        return phases.stream().mapToDouble(value).sum();
    }

    /** With uneven arrivals, a phase's messages are not exactly those of its mean rate. */
    private static double dueRate(Phase phase) {
        return Objects.requireNonNull(phase.targetRate()) + phase.amount(Names.ABOVE_MEAN) / sendingSeconds(phase);
    }

    /** Work of a fixed size ends within its phase. */
    private static double sendingSeconds(Phase phase) {
        return phase.summary().getOrDefault(Names.PUBLISH_SECONDS, phase.seconds());
    }

    /** A last interval that is cut late adds time after the load has ended, so the count speaks too. */
    private static double rate(Phase phase, String counter) {
        return Math.max(phase.amount(Statistic.RATE.of(counter)), phase.amount(counter) / phase.seconds());
    }

    /** Sends that were aborted on purpose are in no rate, but the system kept up with them. */
    private static double aborted(Phase phase) {
        return phase.amount(Names.ABORTED);
    }

    /** The groups that their own work keeps from reading all that is sent. */
    static List<BusyGroup> slowGroups(RunResult result, Phase phase) {
        Collection<RunResult> streams = result.streams().values();
        if (!streams.isEmpty()) {
            int place = result.phases().indexOf(phase);
            return streams.stream()
                    .flatMap(stream -> slowGroups(stream, stream.phases().get(place)).stream())
                    .toList();
        }
        return BusyGroup.in(result, phase, "").stream()
                .filter(BusyGroup::behind)
                .toList();
    }

    /** Whether the producers got all that they asked for, whatever the consumers did. */
    static boolean producersHeld(RunResult result, Phase phase) {
        return held(result, phase) || of(result, List.of(phase)).findings().contains(Check.Finding.CONSUMERS_BEHIND);
    }

    private static Optional<Check> consumersBehind(RunResult result, Phase phase) {
        if (!phase.summary().containsKey(Names.CONSUME_RATE) || phase.is(Phase.Trait.HOLDS_BACKLOG)) {
            return Optional.empty();
        }
        List<BusyGroup> slow = slowGroups(result, phase);
        if (!slow.isEmpty()) {
            return Optional.of(Check.warn(
                            NAME,
                            slow.stream()
                                    .map(BusyGroup::phrase)
                                    .collect(Collectors.joining(
                                            "; and by ", "the consumers' latencies describe a queue, made by ", "")))
                    .finding(Check.Finding.SATURATED, Check.Finding.CONSUMERS_BEHIND));
        }
        return readersBehind(
                        result, phase, "the consumers", "", result.messaging().readingSubscriptions())
                .or(() -> result.messaging().groupsApart().stream()
                        .filter(group -> phase.summary().containsKey(Names.CONSUME_RATE + group.source()))
                        .flatMap(group ->
                                readersBehind(result, phase, "group " + group.name(), group.source(), 1).stream())
                        .findFirst());
    }

    /** Of all the groups together, or of one, whose queue need not move the count or the median of all. */
    private static Optional<Check> readersBehind(
            RunResult result, Phase phase, String who, String source, int subscriptions) {
        double read = rate(phase, Names.RECEIVED + source);
        double offered = subscriptions * Math.min(rate(phase, Names.ACKNOWLEDGED), dueRate(phase));
        Totals totals = result.totals();
        double gone = (totals.lost() + totals.removed() + totals.superseded()) / phase.seconds();
        double behindSeconds = ((offered - read - gone) * sendingSeconds(phase) - subscriptions) / offered;
        if (offered == 0 || !new QueueEvidence(result, List.of(phase), endToEnd(result) + source).grew(behindSeconds)) {
            return Optional.empty();
        }
        return Optional.of(Check.warn(
                        NAME,
                        "saturated; these latencies describe a queue: " + who + " read " + Numbers.number(read)
                                + " of "
                                + Numbers.number(offered) + " msg/s (" + Numbers.percent(read / offered)
                                + "); "
                                + quotaAdvice(result, List.of(phase)).orElse("add consumers or lower producerRate"))
                .finding(Check.Finding.SATURATED, Check.Finding.CONSUMERS_BEHIND));
    }
}
