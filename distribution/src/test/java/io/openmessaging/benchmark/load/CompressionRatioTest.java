package io.openmessaging.benchmark.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.openmessaging.benchmark.config.Arrivals;
import io.openmessaging.benchmark.config.FillerPayloads;
import io.openmessaging.benchmark.config.Variety;
import io.openmessaging.benchmark.config.value.KeyDistributor;
import io.openmessaging.benchmark.load.payload.Payloads;
import io.openmessaging.benchmark.load.payload.Stamp;
import io.openmessaging.benchmark.spi.Settings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.MemoryRecordsBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The engine's payloads in Kafka's record batches, under Kafka's codecs. */
class CompressionRatioTest {
    private static final Path HOME = Path.of(System.getProperty("brokerlab.home"));
    private static final int BATCH_BYTES = 1 << 20;

    private static Payloads generated(int size, double ratio, int poolSize, int batchBytes) {
        return payloads(List.of(), size, ratio, poolSize, batchBytes, null);
    }

    private static Payloads payloads(
            List<byte[]> given, int size, double ratio, int poolSize, int batchBytes, String alphabet) {
        return new Payloads(new SendSettings(
                given,
                size,
                ratio,
                poolSize,
                1,
                42L,
                KeyDistributor.NO_KEY,
                0,
                1,
                Variety.PLAIN,
                batchBytes,
                alphabet,
                Map.of(),
                false,
                Arrivals.EVEN));
    }

    private static IntFunction<byte[]> sent(Payloads payloads, boolean driverCopies) {
        Payloads.Source source = payloads.new Source(2);
        return message -> {
            byte[] payload = source.next(0, message, message * 20_000L, driverCopies);
            assertThat(Stamp.bodyIsWhole(ByteBuffer.wrap(payload))).isTrue();
            return payload;
        };
    }

    /** A full batch's compressed size over its payloads'. */
    private static double ratio(String codec, IntFunction<byte[]> messages) {
        MemoryRecordsBuilder batch = MemoryRecords.builder(
                ByteBuffer.allocate(2 * BATCH_BYTES), Compression.of(codec).build(), TimestampType.CREATE_TIME, 0);
        int bytes = 0;
        for (int message = 0; bytes < BATCH_BYTES; message++) {
            byte[] payload = messages.apply(message);
            batch.append(0, null, payload);
            bytes += payload.length;
        }
        return (double) batch.build().sizeInBytes() / bytes;
    }

    private static List<byte[]> file(String name) throws IOException {
        return List.of(Files.readAllBytes(HOME.resolve(name)));
    }

    private static String alphabet(String name, List<byte[]> content) {
        return FillerPayloads.alphabet(Settings.EMPTY.with("payloadFile", name), content)
                .orElse(null);
    }

    @ParameterizedTest
    @CsvSource({"lz4, 1Kb", "snappy, 1Kb", "gzip, 1Kb", "zstd, 1Kb", "lz4, 4Kb", "zstd, 2Kb"})
    void fillerCompressesAsDistinctTextOfItsAlphabet(String codec, String size) throws IOException {
        String name = "payload/payload-" + size + ".data";
        List<byte[]> filler = file(name);
        byte[] text = filler.get(0);
        Random random = new Random(1);
        double distinct = ratio(codec, message -> {
            byte[] redrawn = new byte[text.length];
            for (int i = 0; i < redrawn.length; i++) {
                redrawn[i] = text[random.nextInt(text.length)];
            }
            return redrawn;
        });

        assertThat(ratio(codec, sent(payloads(filler, 0, 0, 0, BATCH_BYTES, alphabet(name, filler)), true)))
                .isCloseTo(distinct, within(0.03));
        assertThat(ratio(codec, sent(payloads(filler, 0, 0, 0, BATCH_BYTES, null), true)))
                .as("repeated")
                .isLessThan(distinct / 4);
    }

    @ParameterizedTest
    @CsvSource({
        "zstd, 100, 1, 1000, true, 0.9, 1.05",
        "zstd, 100, 1, 1, false, 0.9, 1.05",
        "lz4, 1024, 0.5, 1, true, 0.49, 0.55",
        "gzip, 1024, 0.5, 10, false, 0.49, 0.55",
        "snappy, 1021, 0.25, 10, true, 0.24, 0.33"
    })
    void generatedPayloadsKeepTheirRandomShareWhateverThePool(
            String codec, int size, double share, int poolSize, boolean driverCopies, double least, double most) {
        assertThat(ratio(codec, sent(generated(size, share, poolSize, BATCH_BYTES), driverCopies)))
                .isBetween(least, most);
    }

    /** The bounds are those of real records: see docs/how-to/traffic.md. A pool of one shows that nothing repeats. */
    @ParameterizedTest
    @CsvSource({"lz4, 0.2, 0.5", "gzip, 0.12, 0.3", "zstd, 0.12, 0.3"})
    void generatedJsonCompressesAsRealRecordsDo(String codec, double least, double most) {
        for (int size : new int[] {200, 1024, 10_000}) {
            Payloads.Source json = new Payloads(new SendSettings(
                    List.of(),
                    size,
                    0,
                    1,
                    1,
                    42L,
                    KeyDistributor.NO_KEY,
                    0,
                    1,
                    Variety.of(Settings.parse("payloadFormat: JSON")),
                    BATCH_BYTES,
                    null,
                    Map.of(),
                    true,
                    Arrivals.EVEN))
            .new Source(2);

            assertThat(ratio(codec, message -> json.next(0, message, 0, true))).isBetween(least, most);
        }
    }

    @Test
    void aDriverOfBatchesIsGivenEnoughDistinctPayloadsToFillThem() {
        List<byte[]> pool = generated(100, 1, 1, 0).forBatches();

        assertThat(ratio("zstd", pool::get)).isGreaterThan(0.76);
        assertThat(Stamp.bodyIsWhole(ByteBuffer.wrap(pool.get(pool.size() - 1))))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"100b", "200b", "400b", "1Kb", "2Kb", "4Kb"})
    void everyShippedFileIsFillerAndGoesOutAsItIsWithoutACodec(String size) throws IOException {
        String name = "payload/payload-" + size + ".data";
        List<byte[]> filler = file(name);
        int length = filler.get(0).length;

        assertThat(alphabet(name, filler)).isNotNull();
        assertThat(Arrays.copyOfRange(
                        sent(payloads(filler, 0, 0, 0, 0, null), true).apply(7), Stamp.SIZE, length))
                .isEqualTo(Arrays.copyOfRange(filler.get(0), Stamp.SIZE, length));
    }
}
