package io.openmessaging.benchmark.report.omb;

import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Tally;
import io.openmessaging.benchmark.report.terminal.Listeners;
import io.openmessaging.benchmark.report.terminal.Logging;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.text.Quantities;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Shows runs as OMB would: its log lines and markers as they go, and its result file at the end. */
public final class OmbView implements RunListener {
    private static final Logger GENERATOR = LoggerFactory.getLogger(Logging.GENERATOR);
    private static final Logger BENCHMARK = LoggerFactory.getLogger(Logging.BENCHMARK);

    private final OmbFiles files;

    /** Does nothing between runs, and during runs of operations, which OMB's formats cannot describe. */
    private RunListener run = Listeners.of();

    public OmbView(OmbFiles files) {
        this.files = files;
    }

    @Override
    public void runStarted(RunSpec spec, Path folder) {
        Logging.hideSecretsOf(spec.driver());
        BENCHMARK.info(
                "--------------- WORKLOAD : {} --- DRIVER : {}---------------",
                workloadName(spec.workload(), spec.placement()),
                spec.placement().variant());
        run = spec.operations().isPresent() ? Listeners.of() : new Windows(spec.messaging());
    }

    @Override
    public void created(String what, int count, Duration took) {
        GENERATOR.info("Created {} {} in {} ms", count, what, took.toNanos() / 1e6);
    }

    @Override
    public void ready(long sent, long received) {
        GENERATOR.info("Waiting for topics to be ready -- Sent: {}, Received: {}", sent, received);
        GENERATOR.info("All consumers are ready");
    }

    @Override
    public void phaseStarted(PhaseKind kind, Duration planned) {
        run.phaseStarted(kind, planned);
    }

    @Override
    public void interval(Interval interval, double progress) {
        run.interval(interval, progress);
    }

    @Override
    public void settling(Interval interval) {
        run.settling(interval);
    }

    @Override
    public void phaseEnded(Phase phase) {
        run.phaseEnded(phase);
    }

    @Override
    public void runEnded(RunResult result) {
        run.runEnded(result);
        run = Listeners.of();
        if (result.status() == Status.FAILED) {
            Placement placement = result.spec().placement();
            BENCHMARK.error(
                    "Failed to run the workload '{}' for driver '{}'",
                    workloadName(result.spec().workload(), placement),
                    placement.variant());
        }
    }

    private static String workloadName(Settings workload, Placement placement) {
        return workload.text("name").orElse(placement.workload());
    }

    /** OMB knows only whole minutes; a shorter time keeps its own unit. */
    private static String minutes(Duration time) {
        return time.toMillis() % 60_000 == 0 ? time.toMinutes() + "m" : Quantities.format(time);
    }

    /** Merges one run's intervals into OMB's samples, which run on across build, drain and hold. */
    private final class Windows implements RunListener {
        private final MessagingWorkload workload;
        private final OmbJson json = new OmbJson();
        private Tally window = new Tally();
        private Tally aggregate = new Tally();
        private boolean measuring;
        private long backlog;

        /** A backlog phase is complete only if another follows it, or the run ends well. */
        private @Nullable Phase ended;

        Windows(MessagingWorkload workload) {
            this.workload = workload;
        }

        @Override
        public void phaseStarted(PhaseKind kind, Duration planned) {
            logCompletion();
            if (kind.is(Phase.Trait.WARMS_UP)) {
                GENERATOR.info(
                        "----- Starting warm-up traffic ({}) ------", planned.isZero() ? "auto" : minutes(planned));
            }
            if (kind.role() == Phase.Role.MEASURED && !measuring) {
                measuring = true;
                GENERATOR.info("----- Starting benchmark traffic ({})------", minutes(workload.duration()));
            }
            if (kind.is(Phase.Trait.DRAINS)) {
                GENERATOR.info("--- Start draining backlog ---");
            }
        }

        @Override
        public void interval(Interval interval, double progress) {
            double before = window.seconds();
            window.add(interval);
            aggregate.add(interval);
            backlog = Math.max(0, Math.round(interval.metrics().gauges().getOrDefault(Names.BACKLOG, 0.0)));
            // Intervals are never exactly as long as planned, so close at the nearest boundary.
            double halfAnInterval = (window.seconds() - before) / 2;
            if (window.seconds() + halfAnInterval >= workload.sampleInterval().toMillis() / 1e3) {
                closeWindow();
            }
        }

        @Override
        public void settling(Interval interval) {
            closeWindow();
            aggregate.addStragglers(interval);
        }

        @Override
        public void phaseEnded(Phase phase) {
            if (phase.role() == Phase.Role.MEASURED) {
                ended = phase;
            } else if (phase.role() == Phase.Role.PREPARATION && !measuring) {
                closeWindow();
                if (phase.is(Phase.Trait.WARMS_UP) && aggregate.seconds() > 0) {
                    GENERATOR.info(OmbLines.aggregated(aggregate));
                }
                aggregate = new Tally();
            }
        }

        @Override
        public void runEnded(RunResult result) {
            closeWindow();
            if (result.status() == Status.COMPLETED) {
                logCompletion();
            }
            if (json.isEmpty()) {
                return;
            }
            GENERATOR.info(OmbLines.aggregated(aggregate));
            Placement placement = result.spec().placement();
            try {
                // Files of one name count as repeats, and this format has nowhere else to say it.
                String name = workloadName(result.spec().workload(), placement)
                        + (result.spec().wasSteered() ? " (steered, " + result.startedAt() + ")" : "");
                Path file =
                        files.write(placement, json.toBytes(name, placement.variant(), workload, aggregate.metrics()));
                BENCHMARK.info("Writing test result into {}", file);
            } catch (IOException | BenchmarkException e) {
                throw new BenchmarkException(
                        "Cannot write OMB's result file (run.json is saved): " + BenchmarkException.describe(e), e);
            }
        }

        private void closeWindow() {
            if (window.seconds() > 0) {
                GENERATOR.info(OmbLines.periodic(window, backlog));
                if (measuring) {
                    json.add(window, backlog);
                }
                window = new Tally();
            }
        }

        private void logCompletion() {
            if (ended != null && ended.is(Phase.Trait.BUILDS)) {
                GENERATOR.info("--- Completed backlog build in {} s ---", ended.seconds());
            } else if (ended != null && ended.is(Phase.Trait.DRAINS)) {
                GENERATOR.info("--- Completed backlog draining in {} s ---", ended.seconds());
            }
            ended = null;
        }
    }
}
