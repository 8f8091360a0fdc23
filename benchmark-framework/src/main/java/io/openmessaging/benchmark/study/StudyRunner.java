package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.Secrets;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.run.PreflightException;
import io.openmessaging.benchmark.run.Runner;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Check;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries out a plan, one run after another. A run that fails does not stop the next. */
public final class StudyRunner {
    private static final Logger LOG = LoggerFactory.getLogger(StudyRunner.class);

    private final Runner runner;
    private final Consumer<String> errors;

    /** {@code errors} takes the message of each run that ends without a result. */
    public StudyRunner(Runner runner, Consumer<String> errors) {
        this.runner = runner;
        this.errors = errors;
    }

    /**
     * Checks each different run against its system before the first starts. An embedded system does not exist yet.
     * Throws at the first refusal, since each further look at a dead address would take as long again.
     */
    public static void preflight(Runner runner, List<RunSpec> plan) throws InterruptedException {
        Set<List<Object>> checked = new HashSet<>();
        for (RunSpec spec : plan) {
            if (!spec.embedded() && checked.add(List.of(spec.driver(), spec.demand()))) {
                String failures = runner.preflight(spec).stream()
                        .filter(check -> check.verdict() == Check.Verdict.FAIL)
                        .map(check -> describe(spec, check.detail()))
                        .collect(Collectors.joining("\n"));
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                if (!failures.isEmpty()) {
                    throw new PreflightException(failures, null);
                }
            }
        }
    }

    public Outcome run(List<RunSpec> plan, ResultsFolder folder) {
        List<RunResult> results = new ArrayList<>();
        int refused = 0;
        int broken = 0;
        boolean interrupted = false;
        for (Iterator<RunSpec> specs = plan.iterator(); specs.hasNext() && !interrupted; ) {
            RunSpec spec = specs.next();
            try {
                RunResult result = runner.run(spec, folder.newRunFolder(spec.placement()));
                results.add(result);
                interrupted = result.status() == Status.INTERRUPTED;
            } catch (InterruptedException e) {
                interrupted = true;
            } catch (PreflightException e) {
                refused++;
                errors.accept(describe(spec, BenchmarkException.describe(e)));
            } catch (IOException | RuntimeException | LinkageError e) {
                broken++;
                LOG.error("Run {} broke: {}", spec.placement().number(), new Secrets(spec.driver()).stackTrace(e));
                errors.accept(describe(spec, BenchmarkException.describe(e)));
            }
            interrupted |= Thread.interrupted();
        }
        return new Outcome(List.copyOf(results), refused, broken, interrupted);
    }

    private static String describe(RunSpec spec, String cause) {
        return spec.placement().workload() + " on " + spec.placement().variant() + ": "
                + new Secrets(spec.driver()).scrub(cause);
    }
}
