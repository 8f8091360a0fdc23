package io.openmessaging.benchmark.run.availability;

import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.result.fault.Availability;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Follows every partition of a run with faults, in memory that does not grow with the run's length. */
public final class AvailabilityWatch {
    private static final int MAX_OUTAGES = 200_000;

    private final List<StreamWatch> streams = new ArrayList<>();
    private long outages;

    public AvailabilityWatch(Workload workload, Duration interval) {
        workload.streams()
                .forEach((name, stream) -> streams.add(new StreamWatch(name, stream.messaging(), interval.toNanos())));
        if (streams.isEmpty() && workload.operations().isEmpty()) {
            streams.add(new StreamWatch(null, workload.messaging(), interval.toNanos()));
        }
    }

    /** Takes every interval in order. They are {@code disturbed} from the start of the first fault on. */
    public void add(Interval interval, boolean disturbed) {
        streams.forEach(stream -> stream.add(interval, disturbed, () -> outages++ < MAX_OUTAGES));
    }

    public List<Availability> describe(double loadEndSeconds) {
        return streams.stream()
                .flatMap(stream -> stream.describe(Math.round(loadEndSeconds * 1e9)).stream())
                .toList();
    }
}
