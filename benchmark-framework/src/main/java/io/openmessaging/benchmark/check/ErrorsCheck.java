package io.openmessaging.benchmark.check;

import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.spi.Check;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Whether everything that was sent succeeded, outside planned faults and the recovery from them. */
final class ErrorsCheck {
    static final String NAME = "errors";
    private static final int CAUSES_SHOWN = 3;

    private ErrorsCheck() {}

    static Check of(RunResult result) {
        Totals totals = result.totals();
        List<String> findings = new ArrayList<>();
        List<String> planned = new ArrayList<>();
        PlannedFaults faults = new PlannedFaults(result);
        if (totals.failed() > 0) {
            (faults.explainErrors(Names.SEND) ? planned : findings)
                    .add(Words.count(totals.failed()) + " of " + Words.count(totals.sent()) + " sends failed: "
                            + causes(result.errors().getOrDefault(Names.SEND, Map.of())));
        }
        // An interrupt always finds some messages under way.
        if (totals.unfinished() > 0 && result.status() != Status.INTERRUPTED) {
            (faults.lastToTheEnd() ? planned : findings)
                    .add(Words.count(totals.unfinished()) + " sends never finished, and are in no latency");
        }
        boolean failed = !findings.isEmpty();
        result.errors().forEach((activity, causes) -> {
            if (!activity.equals(Names.SEND)) {
                (faults.explainErrors(activity) ? planned : findings).add(activity + " errors: " + causes(causes));
            }
        });
        String excused =
                planned.isEmpty() ? "" : "; during " + faults.names() + ", as planned: " + String.join("; ", planned);
        if (!findings.isEmpty()) {
            String where = faults.isEmpty() ? "" : "not all during " + faults.names() + ": ";
            return new Check(
                    NAME,
                    failed ? Check.Verdict.FAIL : Check.Verdict.WARN,
                    where + String.join("; ", findings) + excused);
        }
        if (!planned.isEmpty()) {
            return Check.pass(NAME, "nothing failed outside the planned faults" + excused);
        }
        return totals.sent() == 0
                ? Check.unknown(NAME, "nothing was sent")
                : Check.pass(NAME, "none of " + Words.count(totals.sent()) + " sends failed");
    }

    static String causes(Map<String, Long> counts) {
        String commonest = counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(CAUSES_SHOWN)
                .map(cause -> Words.count(cause.getValue()) + " x " + cause.getKey())
                .collect(Collectors.joining(", "));
        return counts.size() > CAUSES_SHOWN ? commonest + ", and more in run.json" : commonest;
    }
}
