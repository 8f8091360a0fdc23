package io.openmessaging.benchmark.config.fork;

import io.openmessaging.benchmark.config.input.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The forks' ways to change the rate over time, as a {@code rateSchedule}. */
final class ForkRates {
    private static final double DEFAULT_START = 10_000;
    private static final int MAX_STEPS = 1000;

    private record Change(double seconds, double rate) {}

    private ForkRates() {}

    static void fromMinutes(ForkEdit edit) {
        List<Change> changes = new ArrayList<>();
        for (Node entry : ForkEdit.items(edit.value())) {
            List<Node> fields = ForkEdit.items(entry);
            if (fields.size() != 2) {
                edit.refuse("rates cannot follow the time of day; write [minutes since the start, rate]");
                return;
            }
            changes.add(new Change(ForkEdit.number(fields.get(0)) * 60, ForkEdit.number(fields.get(1))));
        }
        schedule(edit, changes.isEmpty() ? 0 : changes.get(0).rate(), changes, true);
    }

    static void fromTimeline(ForkEdit edit) {
        List<Change> changes = new ArrayList<>();
        for (Node entry : ForkEdit.items(edit.value())) {
            if (!(entry instanceof Node.Mapping point && point.has("timeSeconds") && point.has("rate"))) {
                throw new IllegalArgumentException("each entry needs timeSeconds and rate");
            }
            changes.add(new Change(
                    ForkEdit.number(point.find("timeSeconds").orElseThrow()),
                    ForkEdit.number(point.find("rate").orElseThrow())));
        }
        schedule(
                edit,
                edit.numberOf(
                        "producerInitialRate",
                        changes.isEmpty() ? 0 : changes.get(0).rate()),
                changes,
                true);
    }

    static void fromIncrements(ForkEdit edit) {
        double top = edit.numberOf("producerRate", 0);
        double start = Math.min(top, edit.numberOf("producerStartRate", DEFAULT_START));
        double seconds = edit.numberOf("producerIncrementSeconds", 60);
        if (edit.number() <= 0 || top <= 0) {
            return;
        }
        double steps = Math.ceil((top - start) / edit.number());
        if (steps > MAX_STEPS) {
            edit.refuse("it takes over " + MAX_STEPS + " steps; write a rateSchedule with a ramp");
            return;
        }
        List<Change> changes = new ArrayList<>();
        for (int step = 1; step <= steps; step++) {
            changes.add(new Change(step * seconds, Math.min(top, start + step * edit.number())));
        }
        // Here producerRate is the last step, even when a flag sets it.
        edit.remove("producerRate");
        edit.put("producerRate", edit.scalar(top));
        schedule(edit, start, changes, false);
    }

    static void startSearch(ForkEdit edit) {
        if (edit.file().find("producerRate").map(ForkEdit::text).orElse("").matches("0|-.*")) {
            edit.rename("searchStartRate", edit.value());
        }
    }

    private static void schedule(ForkEdit edit, double start, List<Change> changes, boolean ramp) {
        if (changes.isEmpty()) {
            return;
        }
        if (ramp && edit.file().find("producerRate").filter(edit::isOverride).isPresent()) {
            edit.warn("ignored, since producerRate is overridden");
            return;
        }
        edit.warn("read as a rateSchedule: its times count from the end of the warm-up, and its last rate holds");
        List<Node> entries = new ArrayList<>();
        for (Change change : changes) {
            entries.add(new Node.Mapping(
                    Map.of(
                            "at", edit.scalar(Math.round(change.seconds() * 1000) + "ms"),
                            "rate", edit.scalar(change.rate()),
                            "ramp", edit.scalar(Boolean.toString(ramp))),
                    edit.value().place()));
        }
        // A producerRate of 0 would start a search.
        edit.put("producerRate", edit.scalar(Math.max(1, start)));
        edit.rename("rateSchedule", new Node.Sequence(entries, edit.value().place()));
    }
}
