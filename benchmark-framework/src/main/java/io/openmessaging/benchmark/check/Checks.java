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
        return Stream.concat(ALL.stream().map(check -> check.apply(result)), CapacityCheck.of(result).stream())
                .toList();
    }
}
