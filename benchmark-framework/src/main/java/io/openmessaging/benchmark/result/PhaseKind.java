package io.openmessaging.benchmark.result;

import io.openmessaging.benchmark.result.Phase.Role;
import io.openmessaging.benchmark.result.Phase.Trait;
import java.util.List;

/** What a phase is called, and the role and traits by which the engine, the checks and the views treat it. */
public record PhaseKind(String name, Role role, List<Trait> traits) {
    public static final PhaseKind READY = of("ready", Role.PREPARATION);
    public static final PhaseKind WARM_UP = of("warm-up", Role.PREPARATION, Trait.WARMS_UP);
    public static final PhaseKind SEARCH = of("search", Role.PREPARATION, Trait.SEARCHES);
    public static final PhaseKind PREFILL = of("prefill", Role.PREPARATION, Trait.PREFILLS, Trait.PAUSES_CONSUMERS);
    public static final PhaseKind MEASURE = of("measure", Role.MEASURED, Trait.STEADY);
    public static final PhaseKind STEP = of("step", Role.MEASURED, Trait.SCHEDULED);
    public static final PhaseKind RAMP = of("ramp", Role.MEASURED, Trait.SCHEDULED, Trait.RAMPS);
    public static final PhaseKind BUILD =
            of("build", Role.MEASURED, Trait.BUILDS, Trait.PAUSES_CONSUMERS, Trait.HOLDS_BACKLOG);
    public static final PhaseKind OFFLOAD = of("offload", Role.MEASURED, Trait.PAUSES_CONSUMERS, Trait.HOLDS_BACKLOG);
    public static final PhaseKind EXPIRE = of("expire", Role.MEASURED, Trait.PAUSES_CONSUMERS, Trait.HOLDS_BACKLOG);
    public static final PhaseKind DRAIN = of("drain", Role.MEASURED, Trait.DRAINS, Trait.HOLDS_BACKLOG);
    public static final PhaseKind HOLD = of("hold", Role.MEASURED, Trait.FOLLOWS_BACKLOG);

    /** Stands for the measured phases together, where figures are worked out. */
    public static final PhaseKind SUMMARY = of("", Role.MEASURED);

    public static PhaseKind of(String name, Role role, Trait... traits) {
        return new PhaseKind(name, role, List.of(traits));
    }

    public PhaseKind numbered(int number) {
        return new PhaseKind(name + " " + number, role, traits);
    }

    public PhaseKind as(Role other) {
        return new PhaseKind(name, other, traits);
    }

    public boolean isSummary() {
        return equals(SUMMARY);
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }
}
