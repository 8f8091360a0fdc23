package io.openmessaging.benchmark.check;

import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether the target rate was reached. When it was not, latencies measure a growing queue and not the system. */
final class RateCheck {
    static final String CONSUMERS_BEHIND = "the consumers read ";

    static final String NAME = "rate";
    static final double REACHED = 0.99;
    private static final double CATCHING_UP = 1.01;
    private static final double UNDER_WAY_AT_A_FAULT_SECONDS = 0.1;

    private RateCheck() {}

    /** A step that falls behind and a later one that catches up would pass together, so each must pass. */
    static Check of(RunResult result) {
        return result.measuredPhases().stream()
                .filter(phase ->
                        phase.name().startsWith(Phase.STEP) || phase.name().startsWith(Phase.RAMP))
                .flatMap(phase -> Stream.of(of(result, List.of(phase)))
                        .filter(check -> check.verdict() == Check.Verdict.WARN)
                        .map(check -> Check.warn(NAME, "in " + phase.name() + ", " + check.detail())))
                .findFirst()
                .orElseGet(() -> overall(result));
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
        int subscriptions = MessagingWorkload.of(result.spec().workload()).readingSubscriptions();
        double step = faults.calm().stepSeconds();
        double due = 0;
        double sent = 0;
        double unread = 0;
        double slack = 0;
        for (Phase phase : result.measuredPhases()) {
            double target = Objects.requireNonNullElse(phase.targetRate(), 0.0);
            double[] published = faults.calm().between("publish.rate", phase.startSeconds(), phase.endSeconds());
            due += target * published.length * step;
            sent += Arrays.stream(published).sum() * step
                    + aborted(phase) * published.length * step / Math.max(step, phase.seconds());
            if (subscriptions > 0 && !phase.holdsBacklog()) {
                double[] read = faults.calm().between("consume.rate", phase.startSeconds(), phase.endSeconds());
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
                        "reached " + Words.percent(sent / due) + " of the target outside " + faults.names()
                                + " and the recovery; the run's rates and latencies include those"));
    }

    /** Whether a phase got all that it asked for. In a drain, the consumers ask for all there is. */
    static boolean held(RunResult result, Phase phase) {
        return phase.targetRate() != null
                && !phase.name().equals(Phase.DRAIN)
                && of(result, List.of(phase)).verdict() == Check.Verdict.PASS;
    }

    private static Check of(RunResult result, List<Phase> measured) {
        if (measured.stream().mapToDouble(Phase::seconds).sum() == 0) {
            return Check.unknown(NAME, "the run ended before anything was measured");
        }
        List<Phase> scheduled = measured.stream()
                .filter(phase -> phase.targetRate() != null && phase.targetRate() > 0 && phase.seconds() > 0)
                .toList();
        if (scheduled.isEmpty()) {
            return Check.pass(NAME, "closed loop: there was no target rate, and latencies run from the send");
        }
        double seconds = scheduled.stream().mapToDouble(Phase::seconds).sum();
        double target = scheduled.stream()
                        .mapToDouble(phase -> Objects.requireNonNull(phase.targetRate()) * phase.seconds())
                        .sum()
                / seconds;
        double reached = scheduled.stream()
                        .mapToDouble(phase ->
                                phase.summary().getOrDefault("publish.rate", 0.0) * phase.seconds() + aborted(phase))
                        .sum()
                / seconds;
        String figures = Words.number(reached) + " of " + Words.number(target) + " msg/s ("
                + Words.percent(reached / target) + (result.totals().aborted() > 0 ? ", aborted sends included)" : ")");
        if (reached < REACHED * target * (1 - underWay(result, scheduled.get(0), "publish", seconds)) - 1 / seconds) {
            return Check.warn(
                    NAME,
                    "saturated; these latencies describe a queue: reached " + figures
                            + "; lower producerRate, or set it to 0 to find the limit");
        }
        return consumersBehind(result, scheduled.get(scheduled.size() - 1))
                .orElse(Check.pass(
                        NAME,
                        "reached " + figures
                                + (reached > CATCHING_UP * target
                                        ? "; the excess was left over from the warm-up"
                                        : "")));
    }

    /** Sends that were aborted on purpose are in no rate, but the system kept up with them. */
    private static double aborted(Phase phase) {
        return phase.summary().getOrDefault(Names.ABORTED, 0.0);
    }

    private static Optional<Check> consumersBehind(RunResult result, Phase phase) {
        Double read = phase.summary().get("consume.rate");
        if (read == null || phase.holdsBacklog()) {
            return Optional.empty();
        }
        int subscriptions = MessagingWorkload.of(result.spec().workload()).readingSubscriptions();
        double offered = subscriptions
                * Math.min(
                        phase.summary().getOrDefault("publish.rate", 0.0), Objects.requireNonNull(phase.targetRate()));
        double lost = (result.totals().lost() + result.totals().removed()) / phase.seconds();
        if (read + lost
                >= REACHED * offered * (1 - underWay(result, phase, "endToEnd", phase.seconds()))
                        - subscriptions / phase.seconds()) {
            return Optional.empty();
        }
        return Optional.of(Check.warn(
                NAME,
                "saturated; these latencies describe a queue: " + CONSUMERS_BEHIND + Words.number(read) + " of "
                        + Words.number(offered) + " msg/s (" + Words.percent(read / offered)
                        + "); add consumers or lower producerRate"));
    }

    /**
     * The share of the messages that even an unloaded system still holds at the end: one latency's worth. The
     * lowest median stands for that latency, since a queue can only raise it.
     */
    private static double underWay(RunResult result, Phase phase, String latency, double seconds) {
        // After a warm-up as much was under way at the start, and that makes up for it.
        if (!phase.summary().containsKey("publish.seconds")
                && result.phases().stream()
                        .anyMatch(before -> before.name().equals(Phase.WARM_UP)
                                && before.endSeconds() == phase.startSeconds()
                                && Objects.equals(before.targetRate(), phase.targetRate()))) {
            return 0;
        }
        double lowestMs = Arrays.stream(result.timeline().between(latency + ".p50Ms", 0, phase.endSeconds()))
                .min()
                .orElse(0);
        return Math.min(0.1, lowestMs / 1e3 / seconds);
    }
}
