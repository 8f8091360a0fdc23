package io.openmessaging.benchmark.report.live;

import io.openmessaging.benchmark.config.RateSchedule;
import io.openmessaging.benchmark.load.Order;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The rate that the workers have been told to keep, which follows ramps, trials and steering alike. */
final class OrderedRate {
    private final List<Stint> stints = new ArrayList<>();

    private record Stint(long fromNanos, long untilNanos, RateSchedule schedule, boolean flatOut) {}

    void follow(Order order) {
        if (order instanceof Order.Pace pace) {
            endAt(pace.fromNanos());
            stints.add(new Stint(
                    pace.fromNanos(),
                    pace.untilNanos(),
                    new RateSchedule(pace.perSecond(), pace.changes()),
                    pace.perSecond() == 0 && pace.changes().isEmpty()));
        } else if (order instanceof Order.Stop stop) {
            endAt(stop.atNanos());
        }
    }

    private void endAt(long nanos) {
        stints.replaceAll(
                stint -> new Stint(stint.fromNanos, Math.min(stint.untilNanos, nanos), stint.schedule, stint.flatOut));
    }

    /** The mean over an interval, or none without a schedule. Asked in order of time. */
    Optional<Double> between(long fromNanos, long untilNanos) {
        stints.removeIf(stint -> stint.untilNanos <= fromNanos);
        return stints.stream()
                .filter(stint -> stint.fromNanos < untilNanos && !stint.flatOut)
                .map(stint -> stint.schedule.messagesBy(Math.min(untilNanos, stint.untilNanos) - stint.fromNanos)
                        - stint.schedule.messagesBy(Math.max(0, fromNanos - stint.fromNanos)))
                .reduce(Double::sum)
                .map(messages -> messages * 1e9 / (untilNanos - fromNanos));
    }

    /** When the last order ends, if that is known. */
    Optional<Long> endNanos() {
        return stints.stream().map(Stint::untilNanos).reduce(Math::max).filter(end -> end < Order.UNLIMITED);
    }
}
