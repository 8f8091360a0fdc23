package io.openmessaging.benchmark.load.payload;

import io.openmessaging.benchmark.config.Variety;
import io.openmessaging.benchmark.load.SendSettings;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.capability.HeaderProducer;
import io.openmessaging.benchmark.spi.capability.MessageHeader;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * What a worker's senders draw from: a pool whose arrays change only in their stamps. A codec would find the pool's repeats, so under
 * one, each message that is not the user's own gets new random content.
 */
public final class Payloads {
    /** How much a driver that sends batches is given to choose from, where payloads are ours to make. */
    private static final int BATCH_POOL_BYTES = 16 << 20;

    private static final int MAX_BATCH_POOL_SIZE = 1 << 18;

    /** Stands for no payload. No other is empty. */
    private static final byte[] TOMBSTONE = {};

    private final SendSettings traffic;
    /** Null when the payloads must stay as they were given. */
    private final @Nullable GeneratedContent content;

    private final Rewriting rewriting;
    /** What makes each message's content anew, if anything does. */
    private final @Nullable GeneratedContent renewal;
    /** The driver gets no array twice, nor one of the pool. */
    private final boolean ownArrays;

    private final MessageHeaders headers;
    /** Some messages have headers, or no payload. */
    private final boolean needsHeaders;
    /** Any of those three, so that other runs test for none. */
    private final boolean madeSingly;

    private final byte[][] pool;
    private final boolean inTurn;
    private final int perSize;
    private final @Nullable WeightedDraw sizeDraw;
    private final int[] bodyChecksums;
    private final int largest;
    private final @Nullable Stamp stamp;

    public Payloads(SendSettings traffic) {
        this(traffic, Rewriting.NONE);
    }

    public Payloads(SendSettings traffic, Rewriting rewriting) {
        List<Variety.Size> sizes = traffic.variety().sizes().isEmpty()
                ? List.of(new Variety.Size(traffic.messageSize(), 1))
                : traffic.variety().sizes();
        this.traffic = traffic;
        this.rewriting = rewriting;
        boolean renews = traffic.compressedBatchBytes() > 0;
        inTurn = !traffic.payloads().isEmpty();
        if (inTurn) {
            String alphabet = traffic.alphabet();
            content = alphabet == null ? null : RandomContent.text(alphabet);
            pool = traffic.payloads().toArray(byte[][]::new);
        } else {
            content = generator(traffic);
            pool = generate(content, traffic.seed(), sizes, renews ? 1 : traffic.poolSize());
        }
        renewal = renews ? content : null;
        ownArrays = rewriting.inPlace() || rewriting.altered();
        headers = new MessageHeaders(traffic.variety());
        needsHeaders = (traffic.stampInHeader() && rewriting.keepsStamps())
                || traffic.variety().hasHeaders()
                || traffic.variety().tombstoneRatio() > 0;
        madeSingly = renewal != null || ownArrays || needsHeaders;
        perSize = pool.length / sizes.size();
        sizeDraw = sizes.size() == 1
                ? null
                : new WeightedDraw(
                        sizes.stream().mapToDouble(Variety.Size::weight).toArray());
        largest = Arrays.stream(pool).mapToInt(payload -> payload.length).max().orElse(0);
        Long key = rewriting.keepsStamps() ? traffic.stampKey() : null;
        stamp = key == null ? null : new Stamp(key);
        bodyChecksums = key == null
                ? new int[0]
                : Arrays.stream(pool).mapToInt(this::checksum).toArray();
    }

    static GeneratedContent generator(SendSettings traffic) {
        return switch (traffic.variety().format()) {
            case BYTES -> RandomContent.bytes(traffic.randomBytesRatio());
            case JSON -> new JsonContent();
        };
    }

    private int checksum(byte[] payload) {
        if (rewriting.altered()) {
            return Stamp.bodyChecksum(ByteBuffer.wrap(payload, rewriting.from(), rewriting.to() - rewriting.from()));
        }
        return Stamp.checksum(ByteBuffer.wrap(payload), traffic.stampInHeader() ? 0 : Stamp.SIZE);
    }

    /** Each size has an equal part of the pool. */
    private static byte[][] generate(GeneratedContent content, long seed, List<Variety.Size> sizes, int poolSize) {
        SplittableRandom random = new SplittableRandom(seed);
        int perSize = Math.max(1, poolSize / sizes.size());
        byte[][] generated = new byte[perSize * sizes.size()][];
        Arrays.setAll(
                generated, i -> content.write(new byte[sizes.get(i / perSize).bytes()], random));
        return generated;
    }

    /** The bytes of the largest message, with its headers. */
    public int largest() {
        return largest + headers.bytes(false);
    }

    /** Whether sending takes a {@link HeaderProducer}. */
    public boolean needsHeaders() {
        return needsHeaders;
    }

    @Nullable
    public Stamp stamp() {
        return stamp;
    }

    /** Whether a batch cannot be made by stamping copies of any few payloads. */
    public boolean varied() {
        return needsHeaders || mixesSizes() || (content == null && pool.length > 1);
    }

    private boolean mixesSizes() {
        return Arrays.stream(pool).anyMatch(payload -> payload.length != largest);
    }

    /** Of a message with its headers. */
    public int meanBytes() {
        double mean = sizeDraw == null || inTurn
                ? Arrays.stream(pool)
                        .mapToInt(payload -> payload.length)
                        .average()
                        .orElse(0)
                : traffic.variety().meanSize();
        return (int) mean + headers.bytes(stamp != null && traffic.stampInHeader());
    }

    /** Distinct payloads, with each body's checksum in place, so that a batch needs only the rest of its stamps. */
    public List<byte[]> forBatches() {
        if (mixesSizes()) {
            throw new BenchmarkException(
                    "this driver repeats one batch, so it cannot mix message sizes; use one size or another driver");
        }
        if (content == null && pool.length > 1) {
            throw new BenchmarkException(
                    "this driver repeats one batch, so it cannot send given payloads in turn; use one payload, generated ones or another driver");
        }
        byte[][] distinct = {pool[0].clone()};
        if (content != null && content.length(largest) > (stamp == null ? 0 : Stamp.SIZE)) {
            int count = Math.min(MAX_BATCH_POOL_SIZE, BATCH_POOL_BYTES / largest);
            distinct = generate(
                    content,
                    traffic.seed(),
                    List.of(new Variety.Size(largest, 1)),
                    Math.max(count, traffic.compressedBatchBytes() / Math.max(largest, Stamp.SIZE)));
        }
        if (stamp != null) {
            for (byte[] payload : distinct) {
                stamp.write(payload, 0, 0, 0, Stamp.bodyChecksum(ByteBuffer.wrap(payload)));
            }
        }
        return List.of(distinct);
    }

    /** Draws payloads for one thread. */
    public final class Source {
        private final SplittableRandom random;
        private final boolean ownsThePool;
        private byte[] scratch = new byte[0];
        private int inScratch = -1;
        private @Nullable List<MessageHeader> latestHeaders;
        private int latestHeaderBytes;

        /** Writes into none of the pool's arrays. */
        public Source(long seed) {
            this(seed, false);
        }

        /**
         * The only one stamps generated payloads with no copy. Several do not deal them out, or a host with more cores
         * would send data that compresses better.
         */
        public Source(long seed, boolean alone) {
            random = new SplittableRandom(seed);
            ownsThePool = alone && !inTurn;
        }

        /** An array of the message's own, unless the driver copies it or there is no stamp to write in it. Empty for a tombstone. */
        public byte[] next(int producer, long sequence, long dueNanos, boolean driverCopies) {
            int drawn = pool.length == 1 ? 0 : draw(sequence);
            if (madeSingly) {
                return make(drawn, producer, sequence, dueNanos, driverCopies && !ownArrays);
            }
            if (stamp == null) {
                return pool[drawn];
            }
            byte[] payload = !driverCopies ? pool[drawn].clone() : ownsThePool ? pool[drawn] : fillScratch(drawn);
            stamp.write(payload, producer, sequence, dueNanos, bodyChecksums[drawn]);
            return payload;
        }

        private byte[] make(int drawn, int producer, long sequence, long dueNanos, boolean reuses) {
            double tombstones = traffic.variety().tombstoneRatio();
            boolean tombstone = tombstones > 0 && random.nextDouble() < tombstones;
            byte[] payload = tombstone ? TOMBSTONE : payload(drawn, reuses);
            byte[] header = null;
            if (stamp != null) {
                // The checksum of no bytes is 0.
                int checksum = tombstone ? 0 : renewal == null ? bodyChecksums[drawn] : checksum(payload);
                if (tombstone || traffic.stampInHeader()) {
                    header = new byte[Stamp.SIZE];
                    stamp.write(header, producer, sequence, dueNanos, checksum);
                } else {
                    stamp.write(payload, rewriting.from(), producer, sequence, dueNanos, checksum);
                }
            }
            if (needsHeaders) {
                latestHeaders = headers.next(random, header);
                latestHeaderBytes = headers.bytes(header != null);
            }
            return payload;
        }

        private byte[] payload(int drawn, boolean reuses) {
            if (renewal != null) {
                return renewal.write(reuses ? fillScratch(drawn) : new byte[pool[drawn].length], random);
            }
            if (!ownArrays && (stamp == null || traffic.stampInHeader())) {
                return pool[drawn];
            }
            return reuses ? fillScratch(drawn) : pool[drawn].clone();
        }

        /** Of the latest message. Null in a run that needs no {@link HeaderProducer}. */
        public @Nullable List<MessageHeader> headers() {
            return latestHeaders;
        }

        /** The names and values of the latest message's headers. */
        public int headerBytes() {
            return latestHeaderBytes;
        }

        private int draw(long sequence) {
            if (inTurn) {
                return (int) (sequence % pool.length);
            }
            return (sizeDraw == null ? 0 : sizeDraw.next(random) * perSize) + random.nextInt(perSize);
        }

        private byte[] fillScratch(int drawn) {
            if (drawn != inScratch) {
                if (scratch.length != pool[drawn].length) {
                    scratch = new byte[pool[drawn].length];
                }
                System.arraycopy(pool[drawn], 0, scratch, 0, scratch.length);
                inScratch = drawn;
            }
            return scratch;
        }
    }
}
