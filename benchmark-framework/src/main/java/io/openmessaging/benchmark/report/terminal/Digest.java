package io.openmessaging.benchmark.report.terminal;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.report.wording.RunText;
import io.openmessaging.benchmark.report.wording.Sentences;
import java.util.ArrayList;
import java.util.List;

/** The end of the terminal by default: the few figures that bear on the answer, what needs action, and the answer. */
final class Digest {

    private Digest() {}

    static List<String> evidence(Findings findings) {
        List<String> lines = new ArrayList<>(CheckLines.needingAction(findings.runs()));
        findings.runs().stream()
                .filter(run -> run.result().failure() != null)
                .forEach(run -> lines.add(run.name() + " " + RunText.flaw(run).orElseThrow() + ": "
                        + run.result().failure()));
        lines.addAll(RunText.methodNotes(findings.runs()));
        return lines;
    }

    static List<String> answer(Findings findings) {
        return new Sentences(findings).answer();
    }
}
