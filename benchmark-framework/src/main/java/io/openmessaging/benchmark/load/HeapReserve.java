package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.spi.BenchmarkException;
import java.lang.management.ManagementFactory;
import java.lang.ref.SoftReference;
import org.jspecify.annotations.Nullable;

/**
 * Heap that is set aside, so that a run which fills the rest can end in order. The JVM frees the soft half before it
 * fails any allocation, and that stops the load. The firm half is given up once the load has stopped, for saving the
 * result and cleaning up. A JVM has one heap, so the state is static.
 */
public final class HeapReserve {
    private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();
    /** Each half is just under two of G1's regions, or a sixteenth of a small heap. */
    private static final int HALF_BYTES = (int) Math.min(16 << 20, HEAP_BYTES / 16) - 1024;

    private static final String CAUSE = "the heap of " + (HEAP_BYTES >> 20)
            + " MiB ran out; raise it with HEAP_OPTS=-Xmx..., add workers, or use fewer clients";
    /** These also free soft references when they merely fall behind. */
    private static final boolean CONCURRENT_COLLECTOR = ManagementFactory.getGarbageCollectorMXBeans().stream()
            .anyMatch(collector -> collector.getName().matches("(ZGC|Shenandoah).*"));

    private static volatile @Nullable SoftReference<byte[]> soft;
    private static volatile byte @Nullable [] firm;

    private HeapReserve() {}

    /** Before each run. */
    public static synchronized void renew() {
        if (firm == null || isSpent()) {
            firm = new byte[HALF_BYTES];
            soft = CONCURRENT_COLLECTOR ? null : new SoftReference<>(new byte[HALF_BYTES]);
        }
    }

    /** Cheap enough for every message. */
    public static boolean isSpent() {
        SoftReference<byte[]> held = soft;
        return held != null && held.refersTo(null);
    }

    /** Throws once the heap has run out. Reading the reference also keeps it from ageing. */
    public static void check() {
        SoftReference<byte[]> held = soft;
        if (held != null && held.get() == null) {
            firm = null;
            throw new BenchmarkException(CAUSE);
        }
    }

    /** The cause of a failure: with the heap full, whatever else went wrong follows from that. */
    public static String explain(Throwable failure) {
        if (isSpent() || failure instanceof OutOfMemoryError) {
            firm = null;
        }
        return isSpent() ? CAUSE : BenchmarkException.describe(failure);
    }
}
