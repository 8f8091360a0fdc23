package io.openmessaging.benchmark.check;

import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The checks that every run gets. Drivers' probes add their own. */
public final class Checks {
    private static final List<Function<RunResult, Check>> ALL = List.of(
            RateCheck::of,
            ErrorsCheck::of,
            DeliveryCheck::of,
            result -> GeneratorCheck.of(result.summary()),
            ClocksCheck::of,
            SteadyCheck::of);

    private Checks() {}

    public static List<Check> of(RunResult result) {
        return Stream.of(
                        ALL.stream().map(check -> check.apply(result)),
                        CapacityCheck.of(result).stream(),
                        emulation(result))
                .flatMap(Function.identity())
                .toList();
    }

    private static Stream<Check> emulation(RunResult result) {
        return result.environment().emulated()
                ? Stream.of(
                        Check.warn("emulation", "the run was on an emulated CPU: it shows function, and never speed"))
                : Stream.empty();
    }
}
