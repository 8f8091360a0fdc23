package io.openmessaging.benchmark.load.receive;

import io.openmessaging.benchmark.load.ConsumerSlot;
import io.openmessaging.benchmark.load.HeapReserve;
import io.openmessaging.benchmark.load.PartitionLog;
import io.openmessaging.benchmark.load.ReadSettings;
import io.openmessaging.benchmark.load.RunTime;
import io.openmessaging.benchmark.load.payload.PayloadSample;
import io.openmessaging.benchmark.load.payload.ProbeMessage;
import io.openmessaging.benchmark.load.payload.Rewriting;
import io.openmessaging.benchmark.load.payload.Stamp;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.spi.BatchCallback;
import io.openmessaging.benchmark.spi.IncomingBatch;
import io.openmessaging.benchmark.spi.NamedTopics;
import io.openmessaging.benchmark.spi.PollCallback;
import io.openmessaging.benchmark.spi.Seat;
import io.openmessaging.benchmark.spi.Seated;
import io.openmessaging.benchmark.spi.Subscription;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One consumer's callback: times each message, verifies its stamp, and hands it to the intake. */
final class ReceiveCallback implements BatchCallback, PollCallback, Seated {
    private static final int NO_PARTITION = -1;

    private final ConsumerSlot slot;
    private final boolean byPartition;
    private final ProbeArrivals probes;
    private final ReceiveRecorder recorder;
    private final ConsumerPause gate;
    private final @Nullable Throttle throttle;
    private final @Nullable Processing processing;
    private final RunTime time;
    private volatile boolean pausesItself;
    private volatile Stage stage;
    private volatile @Nullable MemberPause ownPause;
    // These three change only before the load, whose start publishes them.
    private @Nullable Stamp stamp;
    private ReceiveBatcher intake;
    private Rewriting rewriting = Rewriting.NONE;
    /** Where the latest rewritten payload had its stamp. Only a hint, so threads may race for it. */
    private int stampOffset;

    private enum Stage {
        /** Any delivery is taken for a probe, since a driver may have changed the probe's bytes. */
        PROBES,
        AS_SENT,
        REWRITTEN
    }

    ReceiveCallback(
            ConsumerSlot slot,
            @Nullable Stamp stamp,
            ReadSettings reading,
            ProbeArrivals probes,
            ReceiveRecorder recorder,
            ConsumerPause gate,
            RunTime time) {
        this.slot = slot;
        this.stamp = stamp;
        this.byPartition = reading.byPartition();
        this.probes = probes;
        this.recorder = recorder;
        this.gate = gate;
        this.throttle = reading.perSecond() == 0
                ? null
                : new Throttle(reading.perSecond() / slot.subscription().consumers(), time, gate);
        this.processing = Processing.of(slot, reading, time, gate);
        // Such a run sends no probe, and what its consumers find is all there is to read.
        this.stage = reading.start() == NamedTopics.Start.OLDEST_PAUSED ? Stage.AS_SENT : Stage.PROBES;
        this.time = time;
        this.intake = new ReceiveBatcher(slot, stamp != null, byPartition, recorder, gate, time);
    }

    Subscription subscription() {
        return slot.subscription();
    }

    @Nullable
    Processing processing() {
        return processing;
    }

    void pauseWith(MemberPause pause) {
        ownPause = pause;
    }

    void consumerPausesItself() {
        pausesItself = true;
    }

    /** Only before the load. */
    void expect(Rewriting found) {
        rewriting = found;
        if (!found.keepsStamps()) {
            stamp = null;
            intake = new ReceiveBatcher(slot, false, byPartition, recorder, gate, time);
        }
    }

    /** Only before the load. */
    void logPartitions(Function<ConsumerSlot, PartitionLog> logs) {
        synchronized (recorder) {
            intake.logPartitions(logs);
        }
    }

    void loadStarts() {
        stage = rewriting.altered() ? Stage.REWRITTEN : Stage.AS_SENT;
    }

    boolean checksOrder() {
        return intake.checksOrder();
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
        receive(payload, null, false, publishTimestamp, partition, offset);
    }

    private void receive(
            ByteBuffer payload,
            @Nullable ByteBuffer header,
            boolean tombstone,
            long publishTimestamp,
            int partition,
            long offset) {
        ByteBuffer label = header == null ? payload : header;
        Stage now = stage;
        if (now != Stage.AS_SENT || ProbeMessage.is(label)) {
            if (now == Stage.PROBES) {
                probes.add(slot.subscription(), label);
            } else if (!ProbeMessage.is(label)) {
                receiveRewritten(payload, publishTimestamp, partition, offset);
            }
            return;
        }
        ConsecutiveMessages one = admit(partition);
        if (stamp != null) {
            if (!stamp.isOn(label)) {
                if (!PayloadSample.starts(label)) {
                    recorder.note(Names.FOREIGN, 1);
                }
                return;
            }
            verifyBody(payload, header, tombstone);
        }
        book(one, label, payload.remaining(), offset, publishTimestamp);
    }

    /** The stamp is searched for, because what a driver puts before it may vary in length. */
    private void receiveRewritten(ByteBuffer payload, long publishTimestamp, int partition, long offset) {
        ConsecutiveMessages one = admit(partition);
        ByteBuffer kept = payload;
        if (stamp != null) {
            int at = stamp.findIn(payload, stampOffset);
            if (at < 0) {
                if (PayloadSample.findIn(payload).isEmpty()) {
                    recorder.note(Names.FOREIGN, 1);
                }
                return;
            }
            stampOffset = at;
            kept = payload.slice(
                    payload.position() + at, Math.min(payload.remaining() - at, rewriting.to() - rewriting.from()));
            verifyBody(kept, null, false);
        }
        book(one, kept, rewriting.payloadBytes(payload.remaining()), offset, publishTimestamp);
    }

    /** Waits for one message's turn, and notes when that came. */
    private ConsecutiveMessages admit(int partition) {
        awaitGate();
        if (throttle != null) {
            throttle.awaitTurn();
        }
        return new ConsecutiveMessages(time.now(), partition);
    }

    private void book(ConsecutiveMessages one, ByteBuffer label, int size, long offset, long timestamp) {
        synchronized (recorder) {
            add(one, label, size, offset, timestamp);
            intake.book(one);
        }
        if (processing != null) {
            processing.process(one, stamp != null, recorder);
        }
    }

    /** A held consumer receives each message only when its turn comes, however many were fetched together. */
    private boolean takesBatches() {
        return throttle == null && processing == null && stage == Stage.AS_SENT;
    }

    @Override
    public void polled(int partition, Messages messages) {
        if (takesBatches()) {
            awaitGate();
            ConsecutiveMessages streak = new ConsecutiveMessages(time.now(), partition);
            if (allWhole(messages)) {
                bookWhole(streak, messages);
                return;
            }
        }
        for (int i = 0; i < messages.count(); i++) {
            receive(
                    messages.payload(i),
                    messages.header(i),
                    messages.isTombstone(i),
                    messages.timestamp(i),
                    partition,
                    messages.offset(i));
        }
    }

    /** The usual case. Checksums are the slow part, so they are verified outside the lock that consumers share. */
    private boolean allWhole(Messages messages) {
        for (int i = 0; i < messages.count(); i++) {
            ByteBuffer payload = messages.payload(i);
            ByteBuffer header = messages.header(i);
            ByteBuffer label = header == null ? payload : header;
            if (stamp == null
                    ? ProbeMessage.is(label)
                    : !(stamp.isOn(label) && isWhole(payload, header, messages.isTombstone(i)))) {
                return false;
            }
        }
        return true;
    }

    private void bookWhole(ConsecutiveMessages streak, Messages messages) {
        synchronized (recorder) {
            for (int i = 0; i < messages.count(); i++) {
                ByteBuffer payload = messages.payload(i);
                add(
                        streak,
                        Objects.requireNonNullElse(messages.header(i), payload),
                        payload.remaining(),
                        messages.offset(i),
                        messages.timestamp(i));
            }
            intake.book(streak);
        }
    }

    /** The label is what starts with the stamp: the header, or else the payload. */
    private void add(ConsecutiveMessages streak, ByteBuffer label, int size, long offset, long timestamp) {
        int at = label.position();
        long first = stamp == null ? 0 : Stamp.wordAt(label, at);
        long second = stamp == null ? 0 : Stamp.wordAt(label, at + Long.BYTES);
        intake.add(streak, first, second, size, offset, timestamp);
    }

    @Override
    public void batchReceived(IncomingBatch batch) {
        if (!takesBatches()) {
            batch.passOneByOne(this);
            return;
        }
        awaitGate();
        ConsecutiveMessages streak = new ConsecutiveMessages(time.now(), batch.partition());
        synchronized (recorder) {
            walk(batch, streak);
            intake.book(streak);
        }
    }

    @Override
    public void batchDamaged(int messages) {
        recorder.note(Names.DAMAGED, messages);
    }

    private void walk(IncomingBatch batch, ConsecutiveMessages streak) {
        ByteBuffer bytes = batch.bytes();
        while (batch.next()) {
            ByteBuffer header = batch.header();
            ByteBuffer label = header == null ? bytes : header;
            int at = header == null ? batch.position() : header.position();
            int room = header == null ? batch.size() : header.remaining();
            boolean fits = stamp != null && room >= Stamp.SIZE;
            long first = fits ? Stamp.wordAt(label, at) : 0;
            long second = fits ? Stamp.wordAt(label, at + Long.BYTES) : 0;
            boolean stamped = fits && stamp != null && stamp.vouchesFor(first, second, label, at);
            if (!stamped && isStray(label, at, room)) {
                continue;
            }
            if (stamped && (streak.count == 0 || batch.size() == 0)) {
                // Whatever rewrites payloads on the way, such as a gateway, gives the batch a new checksum too.
                verifyBody(bytes.slice(batch.position(), batch.size()), header, batch.isTombstone());
            }
            intake.add(streak, first, second, batch.size(), batch.offset(), batch.timestamp());
        }
    }

    /** Takes a message without a stamp, if it is a probe or should have had one. */
    private boolean isStray(ByteBuffer bytes, int at, int size) {
        if (ProbeMessage.isAt(bytes, at, size)) {
            return true;
        }
        if (stamp != null && !PayloadSample.starts(bytes.slice(at, size))) {
            recorder.note(Names.FOREIGN, 1);
        }
        return stamp != null;
    }

    private void verifyBody(ByteBuffer payload, @Nullable ByteBuffer header, boolean tombstone) {
        if (!isWhole(payload, header, tombstone)) {
            recorder.note(Names.DAMAGED, 1);
        }
    }

    /** No message is sent empty, and an empty one deletes nothing, though it has a tombstone's checksum. */
    private static boolean isWhole(ByteBuffer payload, @Nullable ByteBuffer header, boolean tombstone) {
        return header == null
                ? Stamp.bodyIsWhole(payload)
                : (tombstone || payload.hasRemaining()) && Stamp.isWhole(payload, header);
    }

    /** With the heap full, a consumer is held here, so that it fetches no more. */
    private void awaitGate() {
        boolean heapIsFull = HeapReserve.isSpent() && !gate.released();
        if (heapIsFull) {
            gate.close();
        }
        if (heapIsFull || !pausesItself) {
            gate.pass();
        }
        MemberPause own = ownPause;
        if (own != null) {
            // A slow consumer would go on for long with what it had fetched.
            own.pass(!pausesItself || processing != null || throttle != null);
        }
    }
}
