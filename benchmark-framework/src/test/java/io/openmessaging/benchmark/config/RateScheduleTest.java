package io.openmessaging.benchmark.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RateScheduleTest {
    @Property(seed = "1", tries = 200)
    void aMessageIsDueWhenTheAreaUnderTheRateReachesIt(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<RateSchedule.Change> changes = new ArrayList<>();
        long at = 0;
        for (int i = 0; i < 5; i++) {
            at += random.nextLong(1, 20) * 500_000_000;
            changes.add(new RateSchedule.Change(
                    at, random.nextInt(3) == 0 ? 0 : random.nextInt(100_000), random.nextBoolean()));
        }
        RateSchedule schedule = new RateSchedule(1000, changes);

        for (long message = 0; message < schedule.messagesBy(at) - 1; message += 997) {
            assertThat(schedule.messagesBy(Math.round(schedule.nanosOf(message))))
                    .isCloseTo(message, within(0.01));
            assertThat(schedule.nanosOf(message + 1)).isGreaterThan(schedule.nanosOf(message));
        }
    }
}
