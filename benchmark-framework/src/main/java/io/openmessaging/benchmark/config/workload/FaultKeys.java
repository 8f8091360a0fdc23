package io.openmessaging.benchmark.config.workload;

import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A workload's {@code faults}: its row in a table of keys, and its rules. */
final class FaultKeys {
    private static final String FAULTS = "faults";
    private static final String ERRORS = "store-errors";
    private static final String LATENCY = "store-latency";

    static final Key KEY = new Key(
            FAULTS,
            Key.Type.SECTION_LIST,
            null,
            "What to break, and when. Needs `--embedded`. Each fault is a phase with figures of its own.",
            List.of(),
            List.of(
                    Key.choice("type", "What breaks. Required.", "broker-kill", "store-outage", ERRORS, LATENCY),
                    Key.of("at", Key.Type.DURATION, "When, from the start of the measured time. Required."),
                    Key.of("for", Key.Type.DURATION, "For how long. Default: the rest of the measured time."),
                    Key.of(
                            "ratio",
                            Key.Type.NUMBER,
                            "For `store-errors`: the share of requests that fail. Default: 1."),
                    Key.of("delay", Key.Type.DURATION, "For `store-latency`: what each request waits. Required.")));

    private FaultKeys() {}

    /** The measured time is zero when it is not known beforehand. */
    static void check(WorkloadDraft draft, Duration measured) {
        List<Settings> entries = draft.values().sections(FAULTS);
        for (int i = 0; i < entries.size(); i++) {
            String name = FAULTS + ", entry " + (i + 1) + ": ";
            Fault fault = Fault.of(entries.get(i));
            problem(fault, measured).ifPresentOrElse(problem -> draft.error(FAULTS, name + problem), () -> {
                if (!measured.isZero()
                        && !fault.length().isZero()
                        && fault.at().plus(fault.length()).compareTo(measured) >= 0) {
                    draft.warning(
                            FAULTS,
                            name + "it lasts to the end of the measured time, " + Quantities.format(measured)
                                    + ", so what follows it is not seen; shorten 'for', or run longer");
                }
            });
        }
    }

    private static Optional<String> problem(Fault fault, Duration measured) {
        Settings entry = fault.entry();
        if (!entry.has("type") || !entry.has("at")) {
            return Optional.of("it needs a type and a time, such as {type: broker-kill, at: 30s, for: 20s}");
        }
        if (fault.at().isNegative() || (!measured.isZero() && fault.at().compareTo(measured) >= 0)) {
            return Optional.of("at: " + Quantities.format(fault.at()) + " is outside the measured time"
                    + (measured.isZero() ? "" : " of " + Quantities.format(measured))
                    + ", so the fault would never happen; move it, or run longer");
        }
        if (entry.has("for") && fault.length().compareTo(Duration.ZERO) <= 0) {
            return Optional.of("'for' must be more than 0; leave it out for the rest of the run");
        }
        if (entry.has("ratio") && !fault.type().equals(ERRORS)) {
            return Optional.of("ratio belongs to " + ERRORS + " only; remove it");
        }
        if (entry.number("ratio").filter(ratio -> ratio <= 0 || ratio > 1).isPresent()) {
            return Optional.of("ratio is a share above 0 and up to 1, such as 0.2");
        }
        if (entry.has("delay") && !fault.type().equals(LATENCY)) {
            return Optional.of("delay belongs to " + LATENCY + " only; remove it");
        }
        if (fault.type().equals(LATENCY)
                && entry.duration("delay").orElse(Duration.ZERO).compareTo(Duration.ZERO) <= 0) {
            return Optional.of(LATENCY + " needs a delay above 0, such as delay: 200ms");
        }
        return Optional.empty();
    }
}
