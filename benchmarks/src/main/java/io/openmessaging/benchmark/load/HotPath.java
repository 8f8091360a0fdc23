package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.load.payload.Stamp;
import io.openmessaging.benchmark.load.receive.ReceiveRecorder;
import io.openmessaging.benchmark.load.send.ProducerHandle;
import io.openmessaging.benchmark.load.send.SendRecorder;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.peers.NothingDriver;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** What the engine does for each message. It stands in the engine's package, to reach classes that are not public. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class HotPath {
    private static final int SIZE = 100;
    private static final long GAP_NANOS = 500;

    private final RunTime time = new RunTime(Clock.SYSTEM);
    private final Pacer pacer =
            new Pacer(new Order.Pace(0, Order.UNLIMITED, 1e9 / GAP_NANOS, Order.UNLIMITED), new int[] {0}, 1);
    private final Stamp stamp = new Stamp(1);
    private final byte[] payload = new byte[SIZE];
    private final ByteBuffer view = ByteBuffer.wrap(payload);
    private final int checksum = Stamp.bodyChecksum(view);
    private final SendRecorder sends = new SendRecorder();
    private final ProducerHandle outlet =
            new ProducerHandle(0, new NothingDriver().createProducer("").join(), 1, sends, time);
    private final ReceiveRecorder receipts = new ReceiveRecorder(null);
    private long sequence;

    @Setup
    public void stampOnce() {
        stamp.write(payload, 0, 0, 0, checksum);
    }

    /** A message needs two readings to be sent, and one to be received. */
    @Benchmark
    public long readClock() {
        return time.now();
    }

    @Benchmark
    public long pace() {
        return pacer.dueNanos(sequence++, 0);
    }

    @Benchmark
    public byte[] writeStamp() {
        stamp.write(payload, 0, ++sequence, sequence * GAP_NANOS, checksum);
        return payload;
    }

    @Benchmark
    public ByteBuffer writeStampInBatch() {
        stamp.rename(view, 0, 0, ++sequence, sequence);
        return view;
    }

    @Benchmark
    public boolean verifyStampAndBody() {
        return stamp.isOn(view) && Stamp.bodyIsWhole(view);
    }

    @Benchmark
    public void recordAcknowledgement() {
        long due = ++sequence * GAP_NANOS;
        sends.acknowledged(outlet, sequence, SIZE, due, due + GAP_NANOS, due + latencyNanos());
    }

    @Benchmark
    public void recordArrival() {
        long due = ++sequence * GAP_NANOS;
        synchronized (receipts) {
            receipts.timed(due + latencyNanos(), due / 1000, 1);
            receipts.stamped(0, 0, -1, sequence, new ReceiveRecorder.Arrival(due + latencyNanos(), 1, SIZE, 1, false));
        }
    }

    /** From 1 to 3 ms, falling, as within batches. */
    private long latencyNanos() {
        return 3_000_000 - (sequence & 4095) * GAP_NANOS;
    }
}
