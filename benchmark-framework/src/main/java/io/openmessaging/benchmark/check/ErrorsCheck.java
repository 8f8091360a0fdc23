package io.openmessaging.benchmark.check;

import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.text.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Whether everything that was sent succeeded, outside a search's trials, planned faults and the recovery from them. */
final class ErrorsCheck {
    static final String NAME = "errors";
    private static final int CAUSES_SHOWN = 3;
    /** From this share on, the failures reach the p99. */
    private static final double MANY = 0.01;

    private static final double STUCK_SECONDS = 10;

    private ErrorsCheck() {}

    static Check of(RunResult result) {
        Totals totals = result.totals();
        List<Phase> trials = trials(result);
        double from = Phase.endOf(trials);
        long failed = totals.failed() - sum(trials, Names.FAILED);
        long sent = totals.sent() - sum(trials, Names.SENT);
        List<String> findings = new ArrayList<>();
        List<String> planned = new ArrayList<>();
        PlannedFaults faults = new PlannedFaults(result);
        if (failed > 0) {
            (faults.explainErrors(Names.SEND, from) ? planned : findings)
                    .add(Numbers.count(failed) + " of " + Numbers.count(sent) + " sends failed (" + share(failed, sent)
                            + ")" + failingStreams(totals) + ": "
                            + causes(result.errors().getOrDefault(Names.SEND, Map.of())));
        }
        if (totals.unfinished() > 0 && (result.completed() || stuck(result))) {
            (faults.lastToTheEnd() ? planned : findings)
                    .add(Numbers.count(totals.unfinished()) + " sends never finished");
        }
        Check.Verdict verdict = findings.isEmpty() ? Check.Verdict.WARN : Check.Verdict.FAIL;
        result.errors().forEach((activity, causes) -> {
            if (!activity.equals(Names.SEND) && (trials.isEmpty() || cameAfter(from, activity, result))) {
                (faults.explainErrors(activity, from) ? planned : findings)
                        .add(activity + " errors: " + causes(causes));
            }
        });
        List<String> details = new ArrayList<>();
        if (!planned.isEmpty()) {
            details.add(String.join("; ", planned) + ", during " + faults.names());
        }
        if (!findings.isEmpty()) {
            details.add(
                    verdict == Check.Verdict.FAIL ? 0 : details.size(),
                    String.join("; ", findings) + (faults.isEmpty() ? "" : ", not all during " + faults.names()));
            return new Check(NAME, verdict, String.join("; ", details));
        }
        if (!planned.isEmpty()) {
            return failed > 0
                            && (failed >= MANY * sent
                                    || result.streams().values().stream().anyMatch(ErrorsCheck::manyFailed))
                    ? Check.warn(NAME, details.get(0) + "; let the clients wait and retry for longer than it lasts")
                    : Check.pass(NAME, details.get(0) + "; nothing failed outside the planned faults");
        }
        if (sent == 0) {
            return totals.received() > 0
                    ? Check.pass(NAME, "the consumers had no errors")
                    : Check.unknown(NAME, "nothing was sent");
        }
        return Check.pass(
                NAME,
                "none of " + Numbers.count(sent) + " sends failed" + (trials.isEmpty() ? "" : " after the search"));
    }

    private static boolean manyFailed(RunResult stream) {
        long failed = sum(stream.measuredPhases(), Names.FAILED);
        return failed > 0 && failed >= MANY * sum(stream.measuredPhases(), Names.SENT);
    }

    private static String failingStreams(Totals totals) {
        List<String> names = totals.streams().entrySet().stream()
                .filter(stream -> stream.getValue().failed() > 0)
                .map(Map.Entry::getKey)
                .toList();
        return names.isEmpty()
                ? ""
                : " in " + names.stream().limit(CAUSES_SHOWN).collect(Collectors.joining(", "))
                        + (names.size() > CAUSES_SHOWN ? " and other streams" : "");
    }

    /** A search that found a rate, and its warm-up: both may ask for more than the system takes. */
    private static List<Phase> trials(RunResult result) {
        return result.figure(Names.MAX_RATE).isEmpty()
                ? List.of()
                : result.phases().stream()
                        .filter(phase -> phase.role() == Phase.Role.PREPARATION)
                        .toList();
    }

    private static long sum(List<Phase> phases, String counter) {
        return phases.stream().mapToLong(phase -> (long) phase.amount(counter)).sum();
    }

    private static boolean cameAfter(double seconds, String activity, RunResult result) {
        return result.timeline().between(Names.errors(activity), seconds, Double.MAX_VALUE).length > 0;
    }

    /** A run that is cut short always has sends under way. They are a finding only if the system had stopped. */
    private static boolean stuck(RunResult result) {
        double end = Phase.endOf(result.phases());
        double[] rates = result.timeline().between(Names.PUBLISH_RATE, Math.max(0, end - STUCK_SECONDS), end);
        return result.status() == Status.FAILED
                && end >= STUCK_SECONDS
                && rates.length > 0
                && Arrays.stream(rates).allMatch(rate -> rate == 0);
    }

    private static String share(long failed, long sent) {
        return failed * 1000 < sent ? "under 0.1%" : Numbers.percent((double) failed / sent);
    }

    static String causes(Map<String, Long> counts) {
        String commonest = counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(CAUSES_SHOWN)
                .map(cause -> Numbers.count(cause.getValue()) + " x " + cause.getKey())
                .collect(Collectors.joining(", "));
        return counts.size() > CAUSES_SHOWN ? commonest + ", and more in run.json" : commonest;
    }
}
