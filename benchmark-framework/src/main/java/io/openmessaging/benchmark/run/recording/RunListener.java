package io.openmessaging.benchmark.run.recording;

import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Sample;
import java.nio.file.Path;
import java.time.Duration;

/** Follows a run, for progress and for views that need every interval. Called on the runner's thread. */
public interface RunListener {
    default void runStarted(RunSpec spec, Path folder) {}

    /** A step of set-up or clean-up begins, such as "creating topics". */
    default void step(String description) {}

    /** Set-up made "topics", "consumers" or "producers". */
    default void created(String what, int count, Duration took) {}

    /** A message has passed from the producers to every subscription; the counts are of probe messages. */
    default void ready(long sent, long received) {}

    /** The planned length is zero when the phase ends on a condition. Overlays are not announced. */
    default void phaseStarted(PhaseKind kind, Duration planned) {}

    /**
     * An interval of the present phase, which a listener must not change or keep. Its metrics hold the gauge
     * {@link Names#BACKLOG} when the run has consumers.
     *
     * @param progress the share of the phase that is done, from 0 to 1; NaN when that is unknown
     */
    default void interval(Interval interval, double progress) {}

    /** The workers have been given this order. */
    default void ordered(Order order) {}

    /** The figures of an interval, just before {@link #interval} or {@link #settling} is told of it. */
    default void sampled(Sample sample) {}

    /** Every few seconds, the run as it stands. Nothing in it has been checked, and it has no timeline. */
    default void checkpoint(RunResult soFar) {}

    /** After each interval of a measured time that can be changed. The listener may do so before it returns. */
    default void steerable(Steerable run) throws InterruptedException {}

    /** An interval after the last phase, while messages under way are waited for. */
    default void settling(Interval interval) {}

    /** Also called for a phase that a failure or an interrupt cut short. */
    default void phaseEnded(Phase phase) {}

    /** The result is complete and on disk; clean-up comes after this. */
    default void runEnded(RunResult result) {}

    /** What the run is about to do, such as how much it will upload. */
    default void notice(String message) {}

    /** Something that the user should know, such as a topic that could not be deleted. */
    default void warning(String message) {}
}
