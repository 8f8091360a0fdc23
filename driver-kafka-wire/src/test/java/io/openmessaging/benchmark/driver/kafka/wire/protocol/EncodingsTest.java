package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.driver.kafka.wire.network.RequestBytes;
import io.openmessaging.benchmark.spi.OutgoingBatch;
import io.openmessaging.benchmark.spi.capability.MessageHeader;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Utils;

/** What we write, Kafka's own classes read. */
class EncodingsTest {
    private static final long NOW = 1_800_000_000_000L;

    @Property(seed = "1", tries = 200)
    void joinedChecksumsEqualTheChecksumOfTheJoinedBytes(@ForAll @IntRange(max = 17) int bits, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        byte[] bytes = new byte[random.nextInt(2 << bits)];
        random.nextBytes(bytes);
        ByteBuffer all = ByteBuffer.wrap(bytes);
        int cut = random.nextInt(bytes.length + 1);
        int first = RecordFormat.checksum(all, 0, cut);
        int second = RecordFormat.checksum(all, cut, bytes.length);

        assertThat(ChecksumAlgebra.join(first, second, bytes.length - cut))
                .isEqualTo(RecordFormat.checksum(all, 0, bytes.length))
                .isEqualTo(new ChecksumAlgebra.Shift(bytes.length - cut).apply(first) ^ second);
    }

    @Property(seed = "1", tries = 200)
    void shiftsAddUpForLengthsTooLongToRead(
            @ForAll int checksum,
            @ForAll @IntRange(max = 1 << 29) int some,
            @ForAll @IntRange(max = 1 << 29) int more) {
        assertThat(ChecksumAlgebra.shift(ChecksumAlgebra.shift(checksum, some), more))
                .isEqualTo(ChecksumAlgebra.shift(checksum, some + more));
    }

    @Property(seed = "1", tries = 100)
    void recordsOfAnyShapeAreReadBackUnderEveryCodec(@ForAll CompressionType type, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<OutgoingBatch.Message> messages = Stream.generate(() -> message(random))
                .limit(1 + random.nextInt(70))
                .toList();
        RecordWriter writer = new RecordWriter(new EncodedBatch(ByteBuffer.allocate(1 << 20)), NOW);
        for (int i = 0; i < messages.size(); i++) {
            writer.add(NOW + 50L * i, i % 2 == 0 ? null : new byte[i], messages.get(i));
        }
        EncodedBatch batch = compressed(writer.finish(), type, random.nextBoolean());
        batch.checksumRecords();
        batch.number(7, (short) 0, 0);

        RecordBatch read =
                MemoryRecords.readableRecords(batch.seal()).batches().iterator().next();
        read.ensureValid();
        assertThat(read.compressionType()).isEqualTo(type);
        assertThat(read.maxTimestamp()).isEqualTo(NOW + 50L * (messages.size() - 1));
        assertThat(read).hasSameSizeAs(messages).allSatisfy(record -> {
            int i = (int) record.offset();
            assertThat(record.timestamp()).isEqualTo(NOW + 50L * i);
            assertThat(record.keySize()).isEqualTo(i % 2 == 0 ? -1 : i);
            assertThat(record.value())
                    .isEqualTo(Utils.wrapNullable(messages.get(i).payload()));
            assertThat(Stream.of(record.headers()).map(header -> header.key() + Arrays.toString(header.value())))
                    .containsExactlyElementsOf(messages.get(i).headers().stream()
                            .map(header -> header.name() + Arrays.toString(header.value()))
                            .toList());
        });
        ourCursorReads(batch.seal(), type, messages);
    }

    private static void ourCursorReads(ByteBuffer batch, CompressionType type, List<OutgoingBatch.Message> messages) {
        ByteBuffer stored = batch.slice(RecordFormat.RECORDS, batch.limit() - RecordFormat.RECORDS);
        ByteBuffer records = type == CompressionType.NONE ? stored : new Decompressor().unpack(type.id, stored);
        RecordCursor cursor = new RecordCursor(0, batch, records, 0);
        for (OutgoingBatch.Message message : messages) {
            assertThat(cursor.next()).isTrue();
            assertThat(cursor.header())
                    .isEqualTo(
                            message.headers().size() < 2
                                    ? null
                                    : ByteBuffer.wrap(message.headers().get(1).value()));
            assertThat(cursor.isTombstone() ? null : records.slice(cursor.position(), cursor.size()))
                    .isEqualTo(Utils.wrapNullable(message.payload()));
        }
        assertThat(cursor.next()).isFalse();
    }

    @Property(seed = "1", tries = 100)
    void aRequestIsReadBackInEveryVersion(
            @ForAll @IntRange(min = 3, max = ProduceEncoding.HIGHEST_VERSION) int version,
            @ForAll @IntRange(min = 1, max = 140) int partitions,
            @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<ProduceCalls.Entry> entries = IntStream.range(0, partitions)
                .<ProduceCalls.Entry>mapToObj(i -> new Part(3 * i, RecordWriter.single(null, message(random), NOW)))
                .toList();
        String topic = "t".repeat(1 + random.nextInt(249));
        Uuid id = new Uuid(seed, 5);
        RequestHeader header = new RequestHeader(ApiKeys.PRODUCE, (short) version, "clïent", random.nextInt());
        RequestBytes request = ProduceEncoding.request(header, (short) -1, 777, topic, id, entries);

        ByteBuffer sent = ByteBuffer.allocate((int) request.size());
        Stream.of(request.pieces()).forEach(sent::put);
        assertThat(sent.flip().getInt()).isEqualTo(sent.remaining());
        assertThat(RequestHeader.parse(sent)).isEqualTo(header);
        ProduceRequestData read = new ProduceRequestData(new ByteBufferAccessor(sent), (short) version);
        assertThat(sent.remaining()).isZero();
        ProduceRequestData expected =
                new ProduceRequestData().setAcks((short) -1).setTimeoutMs(777);
        ProduceRequestData.TopicProduceData data = version > ProduceEncoding.LAST_VERSION_WITH_NAMES
                ? new ProduceRequestData.TopicProduceData().setTopicId(id)
                : new ProduceRequestData.TopicProduceData().setName(topic);
        entries.forEach(entry -> data.partitionData()
                .add(new ProduceRequestData.PartitionProduceData()
                        .setIndex(entry.partition())
                        .setRecords(MemoryRecords.readableRecords(entry.batch().seal()))));
        expected.topicData().add(data);
        assertThat(read).isEqualTo(expected);
    }

    private static EncodedBatch compressed(EncodedBatch plain, CompressionType type, boolean direct) {
        Map<String, Object> properties = Map.of(
                "bootstrap.servers", "localhost:1",
                "compression.type", type.name,
                "key.serializer", ByteArraySerializer.class,
                "value.serializer", ByteArraySerializer.class);
        Codec codec = Codec.of(new AbstractConfig(ProducerConfig.configDef(), properties, false));
        if (!codec.compresses()) {
            return plain;
        }
        int bound = Codec.bound(plain.size());
        EncodedBatch packed = new EncodedBatch(direct ? ByteBuffer.allocateDirect(bound) : ByteBuffer.allocate(bound));
        codec.compress(plain, packed);
        return packed;
    }

    /** Some are tombstones, and most payloads are too random to shrink. */
    private static OutgoingBatch.Message message(SplittableRandom random) {
        byte[] payload = new byte[random.nextInt(1 << random.nextInt(15))];
        if (random.nextInt(20) > 0) {
            random.nextBytes(payload);
        }
        List<MessageHeader> headers = List.of(
                new MessageHeader("größe", new byte[random.nextInt(200)]),
                new MessageHeader(MessageHeader.STAMP, new byte[] {1, (byte) random.nextInt()}));
        return new OutgoingBatch.Message(
                random.nextInt(10) == 0 ? null : payload, headers.subList(0, random.nextInt(3)));
    }

    private record Part(int partition, EncodedBatch batch) implements ProduceCalls.Entry {
        @Override
        public void answered(KafkaException failure) {
            throw new AssertionError("nothing is sent");
        }
    }
}
