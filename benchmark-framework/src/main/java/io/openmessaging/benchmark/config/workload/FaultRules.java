package io.openmessaging.benchmark.config.workload;

import io.openmessaging.benchmark.config.FaultTypes;
import io.openmessaging.benchmark.config.MessagingKeys;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.fault.FaultType;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Checks a workload's {@code faults} against its measured time, and each by the rules of its type. */
final class FaultRules {
    private static final String FAULTS = MessagingKeys.FAULTS.name();

    private FaultRules() {}

    /** The measured time is zero when it is not known beforehand. */
    static void check(WorkloadDraft draft, List<Fault> faults, Duration measured) {
        for (int i = 0; i < faults.size(); i++) {
            String name = FAULTS + ", entry " + (i + 1) + ": ";
            Fault fault = faults.get(i);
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
        if (fault.precedesLoad() && (entry.has("at") || entry.has("for"))) {
            return Optional.of("'before' means for the whole run; remove it, or 'at' and 'for'");
        }
        if (!entry.has("type") || !(entry.has("at") || fault.precedesLoad())) {
            return Optional.of("it needs a type and a time, such as {type: "
                    + FaultTypes.ALL.stream().map(FaultType::name).findFirst().orElse("TYPE") + ", at: 30s, for: 20s}");
        }
        if (fault.at().isNegative() || (!measured.isZero() && fault.at().compareTo(measured) >= 0)) {
            return Optional.of("at: " + Quantities.format(fault.at()) + " is outside the measured time"
                    + (measured.isZero() ? "" : " of " + Quantities.format(measured))
                    + ", so the fault would never happen; move it, or run longer");
        }
        if (entry.has("for") && fault.length().compareTo(Duration.ZERO) <= 0) {
            return Optional.of("'for' must be more than 0; leave it out for the rest of the run");
        }
        FaultType own = FaultTypes.ALL.stream()
                .filter(type -> type.name().equals(fault.type()))
                .findFirst()
                .orElseThrow();
        for (FaultType other : FaultTypes.ALL) {
            for (Key key : other.keys()) {
                if (entry.has(key.name()) && !own.keys().contains(key)) {
                    return Optional.of(key.name() + " belongs to " + other.name() + " only; remove it");
                }
            }
        }
        return own.problem().apply(entry);
    }
}
