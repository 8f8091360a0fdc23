package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.spi.BatchCallback;
import io.openmessaging.benchmark.spi.IncomingBatch;
import io.openmessaging.benchmark.spi.NamedTopics;
import io.openmessaging.benchmark.spi.Seat;
import io.openmessaging.benchmark.spi.Seated;
import io.openmessaging.benchmark.spi.Subscription;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One consumer's callback: times each message, and reads and verifies its stamp. */
final class Inbox implements BatchCallback, Seated {
    private static final int NO_PARTITION = -1;

    private final ConsumerSlot slot;
    private final @Nullable Stamp stamp;
    private final ReceiveRecorder recorder;
    private final Gate gate;
    private final @Nullable Throttle throttle;
    private final boolean byPartition;
    private final RunTime time;
    private final SequenceRuns[] sequences;
    private final PartitionOrder order;
    private volatile boolean pausesItself;
    private volatile boolean loadStarted;
    private volatile boolean probed;
    private volatile boolean checksOrder;

    Inbox(
            ConsumerSlot slot,
            @Nullable Stamp stamp,
            Reading reading,
            ReceiveRecorder recorder,
            Gate gate,
            RunTime time) {
        this.slot = slot;
        this.stamp = stamp;
        this.recorder = recorder;
        this.gate = gate;
        this.throttle = reading.perSecond() == 0 ? null : new Throttle(reading.perSecond(), time, gate);
        this.byPartition = reading.byPartition();
        // Such a run sends no probe, and what its consumers find is all there is to read.
        this.loadStarted = reading.start() == NamedTopics.Start.OLDEST_PAUSED;
        this.time = time;
        this.order = new PartitionOrder(slot.producers());
        this.sequences = new SequenceRuns[slot.producers()];
        Arrays.setAll(sequences, i -> recorder.track(slot.firstProducer() + i, slot.subscriptionIndex()));
    }

    Subscription subscription() {
        return slot.subscription();
    }

    void consumerPausesItself() {
        pausesItself = true;
    }

    /** Until then any delivery is taken for a probe, since a driver may have changed the probe's bytes. */
    void loadStarts() {
        loadStarted = true;
    }

    boolean probed() {
        return probed;
    }

    boolean checksOrder() {
        return checksOrder;
    }

    @Override
    public Optional<Seat> seat() {
        return Optional.ofNullable(slot.seat());
    }

    @Override
    public void messageReceived(byte[] payload, long publishTimestamp) {
        messageReceived(payload == null ? ByteBuffer.allocate(0) : ByteBuffer.wrap(payload), publishTimestamp);
    }

    @Override
    public void messageReceived(ByteBuffer payload, long publishTimestamp) {
        messageReceived(payload, publishTimestamp, NO_PARTITION, 0);
    }

    @Override
    public void messageReceived(ByteBuffer payload, long publishTimestamp, int partition, long offset) {
        if (!loadStarted || ProbeMessage.is(payload)) {
            probed = true;
            return;
        }
        if (!pausesItself) {
            gate.pass();
        }
        if (throttle != null) {
            throttle.awaitTurn();
        }
        if (byPartition && partition >= 0) {
            countBytes(partition, payload.remaining());
        }
        long now = time.now();
        if (stamp == null) {
            synchronized (recorder) {
                unstamped(now, 1, payload.remaining(), publishTimestamp);
            }
        } else if (stamp.isOn(payload)) {
            int at = payload.position();
            Streak one = new Streak(1, payload.remaining(), offset, publishTimestamp);
            one.first = Stamp.wordAt(payload, at);
            one.second = Stamp.wordAt(payload, at + Long.BYTES);
            verifyBody(payload);
            synchronized (recorder) {
                stamped(now, one, partition);
            }
        } else {
            recorder.note(Names.FOREIGN, 1);
        }
    }

    @Override
    public void batchReceived(IncomingBatch batch) {
        if (throttle != null) {
            // Each message has a turn of its own.
            batch.passOneByOne(this);
            return;
        }
        if (!loadStarted) {
            probed = true;
            return;
        }
        if (!pausesItself) {
            gate.pass();
        }
        long now = time.now();
        synchronized (recorder) {
            walk(batch, now);
        }
    }

    @Override
    public void batchDamaged(int messages) {
        recorder.note(Names.DAMAGED, messages);
    }

    private void walk(IncomingBatch batch, long now) {
        ByteBuffer bytes = batch.bytes();
        Streak streak = new Streak(0, 0, 0, 0);
        while (batch.next()) {
            int at = batch.position();
            boolean stamped = stamp != null && stamp.isAt(bytes, at, batch.size());
            long first = stamped ? Stamp.wordAt(bytes, at) : 0;
            long second = stamped ? Stamp.wordAt(bytes, at + Long.BYTES) : 0;
            if (!stamped && isStray(batch)) {
                continue;
            }
            if (streak.goesOnWith(batch, first, second, stamped)) {
                streak.count++;
                continue;
            }
            if (streak.count > 0) {
                record(now, streak, batch.partition());
            } else if (stamped) {
                // Whatever rewrites payloads on the way, such as a gateway, gives the batch a new checksum too.
                verifyBody(bytes.slice(at, batch.size()));
            }
            streak.start(batch, first, second);
        }
        if (streak.count > 0) {
            record(now, streak, batch.partition());
        }
    }

    /** Takes a message without a stamp, if it is a probe or should have had one. */
    private boolean isStray(IncomingBatch batch) {
        if (ProbeMessage.isAt(batch.bytes(), batch.position(), batch.size())) {
            probed = true;
            return true;
        }
        if (stamp != null) {
            recorder.note(Names.FOREIGN, 1);
        }
        return stamp != null;
    }

    private void countBytes(int partition, long bytes) {
        recorder.fromPartition("@" + slot.topicLabel() + "/partition-" + partition, bytes);
    }

    private void verifyBody(ByteBuffer payload) {
        if (!Stamp.bodyIsWhole(payload)) {
            recorder.note(Names.DAMAGED, 1);
        }
    }

    private void record(long now, Streak streak, int partition) {
        if (byPartition) {
            countBytes(partition, (long) streak.count * streak.size);
        }
        if (stamp == null) {
            unstamped(now, streak.count, streak.size, streak.timestamp);
        } else {
            stamped(now, streak, partition);
        }
    }

    private void unstamped(long now, int count, int size, long timestamp) {
        long ageMillis = ageMillis(now, timestamp);
        boolean fromBacklog = ageMillis >= 0 && now - ageMillis * 1_000_000 < gate.openedAtNanos();
        recorder.unstamped(new ReceiveRecorder.Arrival(now, count, size, ageMillis, fromBacklog));
    }

    private void stamped(long now, Streak streak, int partition) {
        int producer = Stamp.producer(streak.first, streak.second) - slot.firstProducer();
        if (producer < 0 || producer >= sequences.length) {
            recorder.note(Names.FOREIGN, streak.count);
            return;
        }
        long sequence = Stamp.value(streak.first);
        long dueMicros = Stamp.value(streak.second);
        boolean fromBacklog = dueMicros * 1000 < gate.openedAtNanos();
        long ageMillis = ageMillis(now, streak.timestamp);
        recorder.stamped(
                sequences[producer],
                sequence,
                dueMicros,
                new ReceiveRecorder.Arrival(now, streak.count, streak.size, ageMillis, fromBacklog));
        if (partition >= 0) {
            if (!checksOrder) {
                checksOrder = true;
            }
            long late = order.outOfOrder(partition, streak.offset, producer, sequence, streak.count);
            if (late > 0) {
                recorder.note(Names.OUT_OF_ORDER, late);
            }
        }
    }

    private long ageMillis(long now, long timestamp) {
        return timestamp > 0 ? time.epochMillis(now) - timestamp : Long.MIN_VALUE;
    }
}
