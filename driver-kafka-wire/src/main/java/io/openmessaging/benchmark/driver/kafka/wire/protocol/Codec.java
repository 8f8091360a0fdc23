package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Compressor;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.utils.internals.ByteBufferOutputStream;
import org.jspecify.annotations.Nullable;

/** Compresses a batch's records as Kafka's producer would. Thread-safe. */
public final class Codec {
    public static final Codec NONE = new Codec(Compression.NONE, null);

    private final Compression compression;
    private final @Nullable LZ4Compressor lz4;

    private Codec(Compression compression, @Nullable LZ4Compressor lz4) {
        this.compression = compression;
        this.lz4 = lz4;
    }

    /** From a producer's configuration. */
    public static Codec of(AbstractConfig config) {
        return switch (CompressionType.forName(config.getString("compression.type"))) {
            case NONE -> NONE;
            case SNAPPY -> new Codec(Compression.snappy().build(), null);
            case GZIP ->
                new Codec(
                        Compression.gzip()
                                .level(config.getInt("compression.gzip.level"))
                                .build(),
                        null);
            case ZSTD ->
                new Codec(
                        Compression.zstd()
                                .level(config.getInt("compression.zstd.level"))
                                .build(),
                        null);
            case LZ4 ->
                new Codec(Compression.lz4().build(), Lz4Frames.compressor(config.getInt("compression.lz4.level")));
        };
    }

    public boolean compresses() {
        return compression.type() != CompressionType.NONE;
    }

    /** More than any codec makes of a batch of this size. Snappy's bound is the highest. */
    public static int bound(int bytes) {
        return bytes + bytes / 5 + 256;
    }

    /** From a batch in the heap into a buffer of at least its {@link #bound}. */
    public void compress(EncodedBatch plain, EncodedBatch packed) {
        ByteBuffer in = plain.bytes();
        ByteBuffer records = in.slice(RecordFormat.RECORDS, plain.size() - RecordFormat.RECORDS);
        ByteBuffer out = packed.bytes().duplicate().position(RecordFormat.RECORDS);
        if (lz4 != null) {
            Lz4Frames.write(lz4, records, out);
        } else {
            try (OutputStream stream =
                    compression.wrapForOutput(new ByteBufferOutputStream(out), RecordFormat.VERSION)) {
                stream.write(records.array(), records.arrayOffset(), records.remaining());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        packed.describe(
                plain.count(),
                out.position(),
                in.getLong(RecordFormat.BASE_TIMESTAMP),
                in.getLong(RecordFormat.MAX_TIMESTAMP),
                compression.type().id);
    }
}
