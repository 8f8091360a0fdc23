package io.openmessaging.benchmark.spi.capture;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The sizes of some of a topic's messages, and how often their keys recur. Keeps no content. Belongs to one thread. */
public final class MessageSample {
    private static final int MAX_KEYS = 1 << 16;

    /** By the number of bits in the size. */
    private final long[] counts = new long[Integer.SIZE];

    private final long[] bytes = new long[Integer.SIZE];
    private long messages;
    private long keyed;
    private long keyBytes;
    private long tombstones;
    private long headers;
    private long headerBytes;
    private long storedBytes;
    private int[] keyHashes = new int[0];
    private double keyCoverage = 1;

    /** Messages within a factor of two in size: their share of those with a payload, and their mean size. */
    public record SizeClass(double share, double meanBytes) {}

    /**
     * Counts one message.
     *
     * @param payloadBytes negative for a tombstone
     * @param bytesOfHeaders their names and values together
     */
    public void add(@Nullable ByteBuffer key, int payloadBytes, int headerCount, int bytesOfHeaders) {
        messages++;
        headers += headerCount;
        headerBytes += bytesOfHeaders;
        if (payloadBytes < 0) {
            tombstones++;
        } else {
            int sizeClass = Integer.SIZE - Integer.numberOfLeadingZeros(payloadBytes);
            counts[sizeClass]++;
            bytes[sizeClass] += payloadBytes;
        }
        if (key != null) {
            keyBytes += key.remaining();
            if (keyed < MAX_KEYS) {
                if (keyed == keyHashes.length) {
                    keyHashes = Arrays.copyOf(keyHashes, Math.max(16, 2 * keyHashes.length));
                }
                CRC32C hash = new CRC32C();
                hash.update(key.duplicate());
                keyHashes[(int) keyed] = (int) hash.getValue();
            }
            keyed++;
        }
    }

    /** What one copy of the counted messages takes up in the system, after compression and with all framing. */
    public void addStored(long stored) {
        storedBytes += stored;
    }

    /** For a sample of only some partitions: the share of the topic's keys that it could have met. */
    public void coversKeys(double share) {
        keyCoverage = share;
    }

    public double keyCoverage() {
        return keyCoverage;
    }

    public long messages() {
        return messages;
    }

    /** By a number that grows with the size, and means the same in every sample. */
    public Map<Integer, SizeClass> sizes() {
        Map<Integer, SizeClass> sizes = new TreeMap<>();
        for (int i = 0; i < counts.length; i++) {
            if (counts[i] > 0) {
                sizes.put(i, new SizeClass(mean(counts[i], messages - tombstones), mean(bytes[i], counts[i])));
            }
        }
        return sizes;
    }

    /** A tombstone counts as 0. */
    public double meanPayloadBytes() {
        return mean(Arrays.stream(bytes).sum(), messages);
    }

    public double meanStoredBytes() {
        return mean(storedBytes, messages);
    }

    public double keyedShare() {
        return mean(keyed, messages);
    }

    /** Of the messages that have one. */
    public double meanKeyBytes() {
        return mean(keyBytes, keyed);
    }

    public double tombstoneShare() {
        return mean(tombstones, messages);
    }

    public double meanHeaders() {
        return mean(headers, messages);
    }

    public double meanHeaderBytes() {
        return mean(headerBytes, messages);
    }

    /** How often each distinct key was met, in no order. */
    public long[] keyRepeats() {
        return Arrays.stream(keyHashes, 0, (int) Math.min(keyed, MAX_KEYS))
                .boxed()
                .collect(Collectors.groupingBy(hash -> hash, Collectors.counting()))
                .values()
                .stream()
                .mapToLong(Long::longValue)
                .toArray();
    }

    private static double mean(long sum, long count) {
        return count == 0 ? 0 : (double) sum / (double) count;
    }
}
