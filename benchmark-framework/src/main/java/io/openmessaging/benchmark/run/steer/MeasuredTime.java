package io.openmessaging.benchmark.run.steer;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.RateSchedule;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.value.Rate;
import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.run.fleet.Fleet;
import io.openmessaging.benchmark.run.fleet.HeapNeed;
import io.openmessaging.benchmark.run.recording.Recording;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.run.recording.Steerable;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.text.Numbers;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Records a timed load, with a phase for each stretch of its schedule, and lets its user change that schedule. */
public final class MeasuredTime implements Steerable {
    private final Recording recording;
    private final RunListener listener;
    private final RunSpec spec;
    private final List<Fault> faults;
    private final Fleet fleet;
    private long startNanos;
    private SteeredWorkload plan;

    public MeasuredTime(RunSpec spec, List<Fault> faults, Fleet fleet, Recording recording, RunListener listener) {
        this.faults = faults;
        this.spec = spec;
        this.fleet = fleet;
        this.recording = recording;
        this.listener = listener;
        this.plan = SteeredWorkload.of(spec.resolved());
    }

    /** The workers already have the order for the workload's schedule, which starts with the next interval. */
    public void play() throws InterruptedException {
        startNanos = recording.position();
        for (int number = 1; elapsed() < length(); number++) {
            long from = elapsed();
            long until = endOfStretch(from);
            recording.begin(kindOf(from, number), Duration.ofNanos(until - from), target(from, until));
            while (elapsed() < until) {
                recording.next((double) (elapsed() + recording.interval().toNanos() - from) / (until - from));
                listener.steerable(this);
                if (endOfStretch(from) != until) {
                    until = endOfStretch(from);
                    recording.retarget(target(from, until));
                }
            }
        }
    }

    @Override
    public String set(List<Assignment> changes) throws InterruptedException {
        requireHeap(plan.with(changes, nextOpportunity()).workload());
        // Asking the workers took time, and they need their notice.
        long at = nextOpportunity();
        SteeredWorkload changed = plan.with(changes, at);
        List<RateSchedule.Change> schedule =
                changed.workload().messaging().pacing().schedule();
        RateSchedule.Change step = schedule.get(schedule.size() - 1);
        boolean dropsPlans = load().pacing().schedule().stream().anyMatch(planned -> planned.atNanos() > at);
        follow(
                changed,
                new Order.Pace(
                                startNanos + at,
                                startNanos + length(),
                                step.rate(),
                                Order.UNLIMITED,
                                step.streams().isEmpty() ? List.of() : List.of(step.later(-at)))
                        .bursting(load().arrivals(), startNanos));
        return "From " + time(at) + " of the measured time, in a new phase, the target is "
                + Numbers.number(step.rate()) + " msg/s" + ofStreams(changed.ratesAt(at), changes)
                + (dropsPlans ? ", in place of the rest of its rateSchedule." : ".");
    }

    @Override
    public String end() throws InterruptedException {
        long at = nextOpportunity();
        for (Fault fault : faults) {
            if (fault.at().toNanos() >= at) {
                throw new BadInputException("a fault is still to come, at " + Quantities.format(fault.at())
                        + "; end the run after that, or stop it with Ctrl-C, which keeps its samples");
            }
        }
        follow(plan.endingAt(at), new Order.Stop(startNanos + at));
        return "The measured time ends at " + time(at) + ". The run then waits for its last messages, and completes.";
    }

    /** As the preflight would for the run that repeats this one. */
    private void requireHeap(Workload changed) throws InterruptedException {
        for (Check heap : HeapNeed.onEach(spec.with(changed), fleet)) {
            if (heap.verdict() == Check.Verdict.FAIL) {
                throw new BadInputException("at that rate, " + heap.detail());
            }
        }
    }

    private void follow(SteeredWorkload changed, Order order) throws InterruptedException {
        recording.steer(order);
        recording.steered(changed.workload());
        plan = changed;
    }

    private long nextOpportunity() {
        long at = recording.nextOpportunity() - startNanos;
        if (at >= length()) {
            throw new BadInputException("the measured time is about to end");
        }
        return at;
    }

    private static String ofStreams(Map<String, Double> rates, List<Assignment> changes) {
        return rates.entrySet().stream()
                .filter(stream -> changes.stream()
                        .flatMap(change -> change.stream().stream())
                        .anyMatch(stream.getKey()::equalsIgnoreCase))
                .map(stream -> ", " + Numbers.number(stream.getValue()) + " of them in " + stream.getKey())
                .collect(Collectors.joining());
    }

    private PhaseKind kindOf(long from, int number) {
        if (load().pacing().schedule().isEmpty()) {
            return PhaseKind.MEASURE;
        }
        return (changeAfter(from).filter(RateSchedule.Change::ramp).isPresent() ? PhaseKind.RAMP : PhaseKind.STEP)
                .numbered(number);
    }

    private @Nullable Double target(long from, long until) {
        if (load().rate().kind() != Rate.Kind.FIXED) {
            return null;
        }
        return load().rateSchedule().meanRate(from, until);
    }

    private long endOfStretch(long from) {
        return Math.min(
                length(), changeAfter(from).map(RateSchedule.Change::atNanos).orElse(Long.MAX_VALUE));
    }

    private Optional<RateSchedule.Change> changeAfter(long nanos) {
        return load().pacing().schedule().stream()
                .filter(change -> change.atNanos() > nanos)
                .findFirst();
    }

    private long elapsed() {
        return recording.position() - startNanos;
    }

    private long length() {
        return load().duration().toNanos();
    }

    private MessagingWorkload load() {
        return plan.workload().messaging();
    }

    private static String time(long nanos) {
        return Quantities.format(Duration.ofNanos(nanos));
    }
}
