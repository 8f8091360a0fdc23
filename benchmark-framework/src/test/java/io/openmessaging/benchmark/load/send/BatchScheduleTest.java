package io.openmessaging.benchmark.load.send;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.load.Pacer;
import io.openmessaging.benchmark.spi.BatchProducer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class BatchScheduleTest {
    @Property(seed = "1", tries = 300)
    void everyDueMessageLeavesOnceNeverEarlyAndWithinTheLinger(
            @ForAll @IntRange(min = 1, max = 200_000) int rate,
            @ForAll @IntRange(min = 1, max = 4) int slots,
            @ForAll @IntRange(min = 1, max = 50) int maxMessages,
            @ForAll @IntRange(max = 5) int lingerMillis,
            @ForAll @IntRange(max = 3000) int count) {
        long until = 20_000_000;
        Pacer pacer = new Pacer(
                new Order.Pace(0, until, rate, count),
                IntStream.range(0, slots).map(i -> 2 * i).toArray(),
                2 * slots);
        Duration linger = Duration.ofMillis(lingerMillis);
        BatchSchedule schedule = new BatchSchedule(pacer, slots, new BatchProducer.Batching(maxMessages, linger));
        Set<Long> dueTimes = new HashSet<>();
        long now = 0;
        for (int slot = schedule.next(until); slot >= 0; slot = schedule.next(until)) {
            now = Math.max(now, schedule.readyNanos(slot));
            int size = schedule.size(slot, now, Long.MAX_VALUE);
            BatchTimes times = schedule.take(slot, size, now);
            assertThat(size).isBetween(1, maxMessages);
            assertThat(times.dueNanos(size - 1)).isLessThanOrEqualTo(now).isLessThan(until);
            assertThat(now - times.dueNanos(0)).isLessThanOrEqualTo(linger.toNanos());
            assertThat(size == maxMessages || now == until || now - times.dueNanos(0) == linger.toNanos())
                    .isTrue();
            assertThat(IntStream.range(0, size).allMatch(i -> dueTimes.add(times.dueNanos(i))))
                    .isTrue();
        }
        assertThat(dueTimes.size()).isEqualTo(pacer.dueBefore(until));
    }

    @Test
    void flatOutProducersTakeTurnsUntilTheCountIsSent() {
        Pacer pacer = new Pacer(new Order.Pace(0, Order.UNLIMITED, 0, 45), new int[] {0, 1}, 2);
        BatchSchedule schedule = new BatchSchedule(pacer, 2, new BatchProducer.Batching(10, Duration.ZERO));
        List<String> batches = new ArrayList<>();
        for (int slot = schedule.next(Order.UNLIMITED); slot >= 0; slot = schedule.next(Order.UNLIMITED)) {
            int size = schedule.size(slot, 7, Long.MAX_VALUE);
            assertThat(schedule.take(slot, size, 7).dueNanos(size - 1)).isEqualTo(7);
            batches.add(slot + ":" + size);
        }
        assertThat(batches).containsExactly("0:10", "1:10", "0:10", "1:10", "0:3", "1:2");
    }
}
