package io.openmessaging.benchmark.load.receive;

import io.openmessaging.benchmark.load.ConsumerSlot;
import io.openmessaging.benchmark.load.PartitionLog;
import io.openmessaging.benchmark.load.RunTime;
import io.openmessaging.benchmark.load.payload.Stamp;
import io.openmessaging.benchmark.metrics.Names;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Books one consumer's messages, a streak at a time. The caller holds the recorder's lock. */
final class ReceiveBatcher {
    private final ConsumerSlot slot;
    private final boolean stamped;
    private final boolean byPartition;
    private final ReceiveRecorder recorder;
    private final ConsumerPause gate;
    private final RunTime time;
    private final PartitionOrder order;
    private volatile boolean checksOrder;
    private @Nullable PartitionLog partitions;

    ReceiveBatcher(
            ConsumerSlot slot,
            boolean stamped,
            boolean byPartition,
            ReceiveRecorder recorder,
            ConsumerPause gate,
            RunTime time) {
        this.slot = slot;
        this.stamped = stamped;
        this.byPartition = byPartition;
        this.recorder = recorder;
        this.gate = gate;
        this.time = time;
        this.order = new PartitionOrder(slot.producers());
    }

    void logPartitions(Function<ConsumerSlot, PartitionLog> logs) {
        partitions = logs.apply(slot);
    }

    /** Needs no lock. */
    boolean checksOrder() {
        return checksOrder;
    }

    /** Adds a message to the streak, or books the streak and starts another. The words are those of its stamp. */
    void add(ConsecutiveMessages streak, long first, long second, int size, long offset, long timestamp) {
        if (streak.goesOnWith(size, offset, timestamp)
                && (!stamped || first == streak.first + streak.count)
                && (second == streak.second || movesOnTo(streak, second))) {
            streak.count++;
        } else {
            book(streak);
            streak.start(first, second, size, offset, timestamp);
        }
    }

    /** Lets the streak take another due time, unless that is another producer's or across the backlog's end. */
    private boolean movesOnTo(ConsecutiveMessages streak, long second) {
        if (Stamp.producer(streak.first, second) != Stamp.producer(streak.first, streak.second)
                || isFromBacklog(second) != isFromBacklog(streak.second)
                || producerOf(streak) < 0) {
            return false;
        }
        time(streak);
        streak.second = second;
        return true;
    }

    void book(ConsecutiveMessages streak) {
        if (streak.count == 0) {
            return;
        }
        if (byPartition && streak.partition >= 0) {
            recorder.fromPartition(
                    "@" + slot.topicLabel() + "/partition-" + streak.partition, (long) streak.count * streak.size);
        }
        long now = streak.arrivalNanos;
        long ageMillis = streak.timestamp > 0 ? time.epochMillis(now) - streak.timestamp : Long.MIN_VALUE;
        if (partitions != null) {
            long dueNanos = stamped ? Stamp.value(streak.second) * 1000 : now - Math.max(0, ageMillis) * 1_000_000;
            partitions.finished(streak.partition, true, dueNanos, now);
        }
        if (stamped) {
            bookStamped(streak, ageMillis);
        } else {
            boolean fromBacklog =
                    ageMillis >= 0 && now - ageMillis * 1_000_000 < gate.openedAtNanos() && !isPastBacklog(streak);
            recorder.unstamped(new ReceiveRecorder.Arrival(now, streak.count, streak.size, ageMillis, fromBacklog));
        }
    }

    private void bookStamped(ConsecutiveMessages streak, long ageMillis) {
        int producer = producerOf(streak);
        if (producer < 0) {
            recorder.note(Names.FOREIGN, streak.count);
            return;
        }
        time(streak);
        long sequence = Stamp.value(streak.first);
        boolean fromBacklog = isFromBacklog(streak.second) && !isPastBacklog(streak);
        recorder.stamped(
                slot.firstProducer() + producer,
                slot.subscriptionIndex(),
                streak.partition,
                sequence,
                new ReceiveRecorder.Arrival(streak.arrivalNanos, streak.count, streak.size, ageMillis, fromBacklog));
        if (streak.partition >= 0) {
            if (!checksOrder) {
                checksOrder = true;
            }
            long late = order.outOfOrder(streak.partition, streak.offset, producer, sequence, streak.count);
            if (late > 0) {
                recorder.note(Names.OUT_OF_ORDER, late);
            }
        }
    }

    private void time(ConsecutiveMessages streak) {
        recorder.timed(streak.arrivalNanos, Stamp.value(streak.second), streak.count - streak.timed);
        streak.timed = streak.count;
    }

    /** Its place among the topic's producers, or a negative number if it is none of them. */
    private int producerOf(ConsecutiveMessages streak) {
        int producer = Stamp.producer(streak.first, streak.second) - slot.firstProducer();
        return producer < slot.producers() ? producer : -1;
    }

    private boolean isPastBacklog(ConsecutiveMessages streak) {
        return gate.isPastBacklog(slot.subscription().topic(), streak);
    }

    private boolean isFromBacklog(long secondWord) {
        return Stamp.value(secondWord) * 1000 < gate.openedAtNanos();
    }
}
