package io.openmessaging.benchmark.metrics;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * A set of message sequence numbers. Blocks that are complete shrink to a bit in a run-length bitmap, so memory
 * follows the gaps and not the length of the run. Not thread-safe.
 */
public final class SequenceSet {
    private static final int BLOCK_BITS = 16;
    private static final int BLOCK_SIZE = 1 << BLOCK_BITS;

    private final RoaringBitmap complete = new RoaringBitmap();
    private final TreeMap<Integer, RoaringBitmap> partial = new TreeMap<>();
    private long size;

    public long size() {
        return size;
    }

    public boolean contains(long sequence) {
        int block = (int) (sequence >>> BLOCK_BITS);
        RoaringBitmap bits = partial.get(block);
        return bits == null ? complete.contains(block) : bits.contains((int) (sequence % BLOCK_SIZE));
    }

    /** Adds {@code from} up to but not including {@code to}, and returns how many of those it already held. */
    public long add(long from, long to) {
        long before = size;
        for (long start = from; start < to; ) {
            int block = (int) (start >>> BLOCK_BITS);
            long base = (long) block << BLOCK_BITS;
            long end = Math.min(to, base + BLOCK_SIZE);
            if (!complete.contains(block)) {
                RoaringBitmap bits = partial.computeIfAbsent(block, unused -> new RoaringBitmap());
                int held = bits.getCardinality();
                if (end - start == 1) {
                    bits.add((int) (start - base));
                } else {
                    bits.add(start - base, end - base);
                }
                grew(block, bits, held);
            }
            start = end;
        }
        return to - from - (size - before);
    }

    /** Adds another set, and returns how many of its numbers this one already held. */
    public long addAll(SequenceSet other) {
        long before = size;
        for (int block : other.complete) {
            add((long) block << BLOCK_BITS, (block + 1L) << BLOCK_BITS);
        }
        other.partial.forEach(this::addBlock);
        return other.size - (size - before);
    }

    /** How many of this set's numbers the other lacks. */
    public long missingFrom(SequenceSet other) {
        long missing = 0;
        for (int block : RoaringBitmap.andNot(complete, other.complete)) {
            RoaringBitmap theirs = other.partial.get(block);
            missing += BLOCK_SIZE - (theirs == null ? 0 : theirs.getCardinality());
        }
        for (Map.Entry<Integer, RoaringBitmap> mine : partial.entrySet()) {
            if (!other.complete.contains(mine.getKey())) {
                RoaringBitmap theirs = other.partial.getOrDefault(mine.getKey(), new RoaringBitmap());
                missing += RoaringBitmap.andNotCardinality(mine.getValue(), theirs);
            }
        }
        return missing;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SequenceSet set
                && size == set.size
                && complete.equals(set.complete)
                && partial.equals(set.partial);
    }

    /** Not from the bitmaps' own hashes, which differ with how equal bitmaps are stored. */
    @Override
    public int hashCode() {
        return 31 * Long.hashCode(size)
                + (partial.isEmpty() ? 0 : partial.lastEntry().getValue().last());
    }

    /** A compact form that {@link #decode} reads. */
    @JsonValue
    public byte[] encode() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        complete.serialize(out);
        out.writeInt(partial.size());
        for (Map.Entry<Integer, RoaringBitmap> block : partial.entrySet()) {
            out.writeInt(block.getKey());
            block.getValue().runOptimize();
            block.getValue().serialize(out);
        }
        return bytes.toByteArray();
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static SequenceSet decode(byte[] encoded) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(encoded));
        SequenceSet set = new SequenceSet();
        set.complete.deserialize(in);
        set.size = set.complete.getLongCardinality() * BLOCK_SIZE;
        for (int left = in.readInt(); left > 0; left--) {
            int block = in.readInt();
            RoaringBitmap bits = new RoaringBitmap();
            bits.deserialize(in);
            set.addBlock(block, bits);
        }
        return set;
    }

    private void addBlock(int block, RoaringBitmap added) {
        if (!complete.contains(block)) {
            RoaringBitmap bits = partial.computeIfAbsent(block, unused -> new RoaringBitmap());
            int held = bits.getCardinality();
            bits.or(added);
            bits.runOptimize();
            grew(block, bits, held);
        }
    }

    private void grew(int block, RoaringBitmap bits, int heldBefore) {
        int held = bits.getCardinality();
        size += held - heldBefore;
        if (held == BLOCK_SIZE) {
            partial.remove(block);
            complete.add((long) block, block + 1L);
            complete.runOptimize();
        }
    }
}
