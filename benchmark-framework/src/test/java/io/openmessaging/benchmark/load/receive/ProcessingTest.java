package io.openmessaging.benchmark.load.receive;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.config.ConsumerGroup;
import io.openmessaging.benchmark.config.value.ProcessingTime;
import io.openmessaging.benchmark.load.ConsumerSlot;
import io.openmessaging.benchmark.load.ReadSettings;
import io.openmessaging.benchmark.load.RunTime;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.spi.Subscription;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProcessingTest {
    private static final long WORK = 200_000;

    private final Overshooting clock = new Overshooting();
    private final RunTime time = new RunTime(clock);
    private final Processing processing = Processing.of(
            new ConsumerSlot(new Subscription("topic", "name", 1), 0, 0, 1),
            new ReadSettings(
                    0, List.of(new ConsumerGroup("g", 1, ProcessingTime.parse("200us"))), false, null, 1, false),
            time,
            new ConsumerPause());

    @Test
    void parksThatOvershootCostNothingInTheLongRun() {
        for (int i = 0; i < 10_000; i++) {
            processing.begin(time.now(), 0);
            processing.awaitEnd();
        }
        assertThat(time.now()).isBetween(10_000 * WORK, 10_000 * WORK + Overshooting.BY);
    }

    @Test
    void idleTimeBuysNoWork() {
        for (int i = 0; i < 10; i++) {
            clock.now += 5_000_000;
            long arrival = time.now();
            processing.begin(arrival, 0);
            processing.awaitEnd();
            assertThat(time.now() - arrival).isEqualTo(WORK + Overshooting.BY);
        }
    }

    private static final class Overshooting implements Clock {
        static final long BY = 700_000;

        long now;

        @Override
        public long nanoTime() {
            return now;
        }

        @Override
        public void parkUntil(long deadlineNanos) {
            now = deadlineNanos + BY;
        }

        @Override
        public void spinUntil(long deadlineNanos) {
            throw new AssertionError("work must not use the CPU");
        }
    }
}
