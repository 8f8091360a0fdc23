package io.openmessaging.benchmark.run.fault;

import io.openmessaging.benchmark.load.Daemons;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultReport;
import io.openmessaging.benchmark.spi.fault.Proof;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** One action's steps, in order on a thread of their own. Only the coordinator's thread starts them. */
final class FaultSteps implements AutoCloseable {
    private final String name;
    private final FaultAction action;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(Daemons.named("fault"));
    private @Nullable Future<?> beginning;
    private @Nullable Future<?> ending;
    private @Nullable Future<?> reporting;
    private volatile boolean interrupted;
    private volatile boolean begun;
    private volatile boolean undone;
    private volatile @Nullable FaultReport report;
    private volatile @Nullable String failure;

    FaultSteps(String name, FaultAction action) {
        this.name = name;
        this.action = action;
    }

    /** Each step is started once, however often it is asked for. */
    Future<?> begin() {
        if (beginning == null) {
            beginning = thread.submit(() -> {
                try {
                    action.begin();
                    begun = true;
                } catch (Exception | LinkageError e) {
                    if (!interrupted) {
                        fail(name, e);
                    }
                }
            });
        }
        return beginning;
    }

    /** Stops the beginning, if that is under way, and never the end. */
    void interrupt() {
        interrupted = true;
        if (beginning != null) {
            beginning.cancel(true);
        }
    }

    /** Follows the beginning, however that ends. */
    Future<?> end() {
        if (ending == null) {
            ending = thread.submit(() -> {
                try {
                    action.end();
                    undone = true;
                } catch (Exception | LinkageError e) {
                    fail("undoing " + name, e);
                }
            });
        }
        return ending;
    }

    /** A proof that cannot be had takes nothing from the run's figures. */
    Future<?> askForReport(List<SystemEvent> seen) {
        if (reporting == null) {
            reporting = thread.submit(() -> {
                try {
                    report = begun ? action.report(seen) : null;
                } catch (Exception | LinkageError e) {
                    report = FaultReport.of(Proof.unknown("its proof failed: " + BenchmarkException.describe(e)));
                }
            });
        }
        return reporting;
    }

    private void fail(String what, Throwable cause) {
        if (failure == null) {
            failure = what + " failed: " + BenchmarkException.describe(cause);
        }
    }

    boolean hasBegun() {
        return begun;
    }

    boolean isEnding() {
        return ending != null;
    }

    boolean isUndone() {
        return undone;
    }

    boolean isAskedForReport() {
        return reporting != null;
    }

    Optional<FaultReport> report() {
        return Optional.ofNullable(report);
    }

    Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
