package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Yardstick;
import io.openmessaging.benchmark.spi.Check;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** What a reader must know before quoting the answer. */
final class Caveats {
    private static final int MAX_FLAWS = 3;

    private Caveats() {}

    static List<Block> of(Findings findings) {
        List<Run> runs = findings.runs();
        List<Block> blocks = new ArrayList<>();
        List<Run> flawed = runs.stream().filter(run -> run.flaw().isPresent()).toList();
        for (Run run : flawed.subList(0, Math.min(flawed.size(), MAX_FLAWS))) {
            String failure = run.result().failure();
            blocks.add(Block.callout(
                    Tone.BAD,
                    run.name() + " " + run.flaw().orElseThrow()
                            + (run.result().summary().isEmpty() ? "." : "; its figures are not a result.")
                            + (failure == null ? "" : " " + failure)));
        }
        if (flawed.size() > MAX_FLAWS) {
            blocks.add(Block.callout(
                    Tone.BAD,
                    "In all, " + flawed.size() + " of " + runs.size() + " runs are not valid; see the checks."));
        }
        which(runs, run -> Yardstick.isSaturated(run.result()))
                .ifPresent(some -> blocks.add(Block.callout(
                        Tone.WARN,
                        "Saturated" + some + ": the target rate was not reached, so latencies describe a queue.")));
        which(runs, run -> run.result().environment().emulated())
                .ifPresent(some -> blocks.add(Block.callout(
                        Tone.WARN, "Emulated CPU" + some + ": these figures show function, and never speed.")));
        List<String> warnings = runs.stream()
                .flatMap(run -> Run.checks(run.result(), Check.Verdict.WARN).stream())
                .distinct()
                .filter(name -> !name.equals("rate") && !name.equals("emulation"))
                .toList();
        if (!warnings.isEmpty()) {
            blocks.add(Block.callout(
                    Tone.WARN,
                    "The " + Words.list(warnings) + (warnings.size() == 1 ? " check warns" : " checks warn")
                            + "; see below."));
        }
        if (findings.sides().size() > 1) {
            which(runs, run -> findings.measure(run).isThin(run.result().summary()))
                    .ifPresent(some -> blocks.add(Block.callout(
                            Tone.WARN,
                            "The percentile that is judged has too few samples" + some + "; run for longer.")));
        }
        which(runs, run -> Yardstick.isClosedLoop(run.result()))
                .ifPresent(
                        some -> blocks.add(
                                Block.note(
                                        "Closed loop" + some
                                                + ": there was no schedule, so latencies run from the send and leave out the wait behind a stall.")));
        which(runs, run -> run.result().spec().embedded())
                .ifPresent(
                        some -> blocks.add(
                                Block.note(
                                        "Embedded" + some
                                                + ": the load and the system under test shared one machine. This measures that machine, not a cluster.")));
        which(
                        runs,
                        run -> run.result().summary().containsKey("service.p50Ms")
                                && !run.result().summary().containsKey("publish.p50Ms"))
                .ifPresent(some -> blocks.add(Block.note("OMB's latencies" + some
                        + ": they run from the send, not from when a message was due, so they can hide a stall.")));
        runs.stream()
                .flatMap(run -> run.result().environment().notes().stream())
                .distinct()
                .map(Block::note)
                .forEach(blocks::add);
        return blocks;
    }

    /** Empty if no run is so; otherwise " in 3 of 8 runs", or nothing where all are. */
    private static Optional<String> which(List<Run> runs, Predicate<Run> test) {
        long count = runs.stream().filter(test).count();
        return count == 0
                ? Optional.empty()
                : Optional.of(count == runs.size() ? "" : " in " + count + " of " + runs.size() + " runs");
    }
}
