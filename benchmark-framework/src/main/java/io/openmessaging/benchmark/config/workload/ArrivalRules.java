package io.openmessaging.benchmark.config.workload;

import io.openmessaging.benchmark.config.MessagingKeys;
import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.value.Bursts;
import io.openmessaging.benchmark.config.value.Rate;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.text.Numbers;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.stream.Stream;

/** Checks a workload's {@code arrivals} and {@code bursts}. */
final class ArrivalRules {
    private static final Duration LONGEST_CYCLE = Duration.ofDays(1);
    private static final double NEAR_THE_MEAN = 0.02;

    private final WorkloadDraft draft;

    ArrivalRules(WorkloadDraft draft) {
        this.draft = draft;
    }

    void checkBursts() {
        if (!draft.isValid() || !draft.values().has(MessagingKeys.BURSTS.name())) {
            return;
        }
        Settings bursts = draft.values().section(MessagingKeys.BURSTS.name());
        if (!Stream.of(Bursts.EVERY, Bursts.FOR, Bursts.TIMES).map(Key::name).allMatch(bursts::has)) {
            draft.error("bursts", "bursts needs every, for and times, such as {every: 1m, for: 5s, times: 4}");
            return;
        }
        Duration every = bursts.get(Bursts.EVERY);
        Duration length = bursts.get(Bursts.FOR);
        draft.refuse(
                every.toSeconds() < 1 || every.toMillisPart() != 0 || every.compareTo(LONGEST_CYCLE) > 0,
                "bursts.every",
                "bursts.every: write whole seconds, from 1s to 1d");
        draft.refuse(
                length.toMillis() < 1 || length.compareTo(every) >= 0,
                "bursts.for",
                "bursts.for: write a time above 0 and shorter than every");
    }

    void checkMix(MessagingWorkload workload) {
        boolean flatOut = workload.rate().kind() == Rate.Kind.FLAT_OUT;
        draft.refuse(
                flatOut && workload.arrivals().poisson(),
                "arrivals",
                "arrivals spreads messages around a rate, and flat out there is none; write a producerRate");
        Bursts bursts = workload.arrivals().bursts();
        if (bursts == null) {
            return;
        }
        if (flatOut || workload.backlogBytes() + workload.prefillBytes() + workload.messageCount() > 0) {
            draft.error(
                    "bursts",
                    "bursts needs a producerRate and a testDuration, and goes with no backlog, prefill or messageCount");
            return;
        }
        double nanos = workload.duration().toMillis() * 1e6;
        double ofMean = bursts.meanTimeOf(nanos) / nanos;
        if (ofMean > 1 + NEAR_THE_MEAN) {
            draft.warning(
                    "bursts",
                    "the test ends within a cycle of bursts, so it sends " + Numbers.number(ofMean)
                            + " times the mean rate; make testDuration a multiple of "
                            + Quantities.format(Duration.ofNanos(bursts.everyNanos())));
        }
    }
}
