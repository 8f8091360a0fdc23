package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.spi.NamedTopics;
import io.openmessaging.benchmark.spi.PartitionedCallback;
import io.openmessaging.benchmark.spi.Subscription;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One consumer's callback: times each message, and reads and verifies its stamp. */
final class Inbox implements PartitionedCallback {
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
            recorder.fromPartition("@" + slot.topicLabel() + "/partition-" + partition, payload.remaining());
        }
        long now = time.now();
        long ageMillis = publishTimestamp > 0 ? time.epochMillis(now) - publishTimestamp : Long.MIN_VALUE;
        if (stamp == null) {
            boolean fromBacklog = ageMillis >= 0 && now - ageMillis * 1_000_000 < gate.openedAtNanos();
            recorder.unstamped(new ReceiveRecorder.Arrival(now, payload.remaining(), ageMillis, fromBacklog));
        } else if (stamp.isOn(payload)) {
            boolean fromBacklog = Stamp.dueMicros(payload) * 1000 < gate.openedAtNanos();
            verify(
                    payload,
                    partition,
                    offset,
                    new ReceiveRecorder.Arrival(now, payload.remaining(), ageMillis, fromBacklog));
        } else {
            recorder.note(Names.FOREIGN, 1);
        }
    }

    private void verify(ByteBuffer payload, int partition, long offset, ReceiveRecorder.Arrival arrival) {
        int producer = Stamp.producer(payload) - slot.firstProducer();
        if (producer < 0 || producer >= sequences.length) {
            recorder.note(Names.FOREIGN, 1);
            return;
        }
        long sequence = Stamp.sequence(payload);
        recorder.stamped(sequences[producer], sequence, Stamp.dueMicros(payload), arrival);
        if (!Stamp.bodyIsWhole(payload)) {
            recorder.note(Names.DAMAGED, 1);
        }
        if (partition >= 0) {
            if (!checksOrder) {
                checksOrder = true;
            }
            if (order.isOutOfOrder(partition, offset, producer, sequence)) {
                recorder.note(Names.OUT_OF_ORDER, 1);
            }
        }
    }
}
