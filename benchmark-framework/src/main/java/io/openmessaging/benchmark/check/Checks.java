package io.openmessaging.benchmark.check;

import io.openmessaging.benchmark.config.OperationsWorkload;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** All the checks of a run, from its result alone. */
public final class Checks {
    private static final List<Function<RunResult, Check>> OF_MESSAGES = List.of(
            RateCheck::of,
            ErrorsCheck::of,
            DeliveryCheck::of,
            result -> GeneratorCheck.of(result.summary()),
            ClocksCheck::of);
    private static final List<Function<RunResult, Check>> OF_OPERATIONS = List.of(
            OperationChecks::rate,
            OperationChecks::errors,
            result -> GeneratorCheck.of(result.summary()),
            ClocksCheck::of);
    /** A test has no figures to doubt. */
    private static final List<Function<RunResult, Check>> OF_TESTS = List.of(OperationChecks::errors);

    private Checks() {}

    public static List<Check> of(RunResult result) {
        return Stream.of(
                        suitedTo(result).stream().map(check -> check.apply(result)),
                        ifTimed(result, SteadyCheck.find(result)),
                        OperationsWorkload.isTest(result.spec().workload())
                                ? Stream.<Check>empty()
                                : WarmCheck.of(result)
                                        .map(check -> check.verdict() == Check.Verdict.WARN
                                                ? check.finding(Check.Finding.COLD)
                                                : check)
                                        .stream(),
                        CapacityCheck.of(result).stream(),
                        ifTimed(result, HostCheck.of(result.environment(), result.summary())),
                        emulation(result),
                        ProbeChecks.of(result).stream())
                .flatMap(Function.identity())
                .toList();
    }

    private static List<Function<RunResult, Check>> suitedTo(RunResult result) {
        return OperationsWorkload.of(result.spec().workload())
                .map(workload -> workload.timed() ? OF_OPERATIONS : OF_TESTS)
                .orElse(OF_MESSAGES);
    }

    private static Stream<Check> ifTimed(RunResult result, Optional<Check> check) {
        boolean timed = OperationsWorkload.of(result.spec().workload())
                .map(OperationsWorkload::timed)
                .orElse(true);
        return timed ? check.stream() : Stream.empty();
    }

    private static Stream<Check> emulation(RunResult result) {
        return result.environment().emulated()
                ? Stream.of(
                        Check.warn("emulation", "the run was on an emulated CPU: it shows function, and never speed")
                                .finding(Check.Finding.EMULATED))
                : Stream.empty();
    }

    /** The rate that a search found did not stand up to the measured time. */
    public static boolean disprovesMaxRate(RunResult result) {
        return result.found(Check.Finding.CAPACITY_DISPROVED);
    }

    /** The producers kept their rate, and the consumers did not. */
    public static boolean consumersFellBehind(RunResult result) {
        return result.found(Check.Finding.CONSUMERS_BEHIND);
    }
}
