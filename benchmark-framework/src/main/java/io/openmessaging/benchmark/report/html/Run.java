package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.spi.Check;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A result as the page calls and colours it.
 *
 * @param id its place on the page
 */
record Run(String id, String name, int colour, RunResult result) {
    Cell link() {
        return Cell.of(name).linkedTo(id);
    }

    /** Why the run's figures are no answer, in words that follow its name. */
    Optional<String> flaw() {
        List<String> failed = checks(result, Check.Verdict.FAIL);
        return Optional.ofNullable(
                switch (result.status()) {
                    case FAILED -> "failed";
                    case INTERRUPTED -> "was interrupted";
                    case RUNNING -> "was killed before it finished, or is still running";
                    case COMPLETED -> {
                        if (!failed.isEmpty()) {
                            yield "failed the " + Words.list(failed) + (failed.size() == 1 ? " check" : " checks");
                        }
                        yield result.summary().isEmpty() ? "is empty: it holds no samples" : null;
                    }
                });
    }

    static Run worst(List<Run> runs) {
        return runs.stream().max(Comparator.comparing(Run::tone)).orElseThrow();
    }

    Tone tone() {
        if (flaw().isPresent()) {
            return Tone.BAD;
        }
        return result.checks().stream()
                .map(Check::verdict)
                .max(Comparator.naturalOrder())
                .map(Tone::of)
                .orElse(Tone.UNSURE);
    }

    /** The run's standing in a word or two. */
    Cell outcome() {
        if (result.status() != Status.COMPLETED) {
            return Cell.verdict(
                    Tone.BAD,
                    result.status() == Status.RUNNING
                            ? "killed"
                            : result.status().toString());
        }
        return Cell.verdict(
                tone(),
                switch (tone()) {
                    case GOOD -> "pass";
                    case UNSURE -> checks(result, Check.Verdict.PASS).isEmpty() ? "unchecked" : "partly checked";
                    case WARN -> "warning";
                    case BAD -> checks(result, Check.Verdict.FAIL).isEmpty() ? "empty" : "failed a check";
                });
    }

    static List<String> checks(RunResult result, Check.Verdict verdict) {
        return result.checks().stream()
                .filter(check -> check.verdict() == verdict)
                .map(Check::name)
                .distinct()
                .toList();
    }

    /** The figure of a pass-or-fail test, such as "12 of 13 checks passed". */
    String passes() {
        List<Check> checks = result().checks();
        return checks.stream()
                        .filter(check -> check.verdict() == Check.Verdict.PASS)
                        .count() + " of " + checks.size() + " checks passed";
    }
}
