package io.openmessaging.benchmark.worker.http;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.worker.Command;
import io.openmessaging.benchmark.worker.StreamCommand;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.HdrHistogram.Histogram;

/** Commands, replies and snapshots as JSON. */
final class Wire {
    private static final ObjectMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Limits.MOST_BODY_BYTES)
                            .build())
                    .build())
            .addModules(new Jdk8Module(), new JavaTimeModule())
            .addModule(new SimpleModule()
                    .addSerializer(Histogram.class, new HistogramWriter())
                    .addDeserializer(Histogram.class, new HistogramReader()))
            .addMixIn(Metrics.class, EveryField.class)
            .registerSubtypes(MessageTypes.variants())
            .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    private Wire() {}

    static byte[] write(Object value) {
        try {
            return JSON.writeValueAsBytes(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static <T> T read(byte[] json, Class<T> type) {
        return type.cast(read(json, JSON.constructType(type)));
    }

    @SuppressWarnings("unchecked")
    static <R> R readReply(byte[] json, Command<R> command) {
        return (R) read(
                json,
                MessageTypes.replyType(
                        (command instanceof StreamCommand.InStream<R> addressed ? addressed.command() : command)
                                .getClass()));
    }

    private static Object read(byte[] json, JavaType type) {
        try {
            return JSON.readValue(json, type);
        } catch (IOException e) {
            // The parser's own message quotes the text, which may hold a password.
            throw new Refusal(
                    400, "the message is not a valid " + type.getRawClass().getSimpleName());
        }
    }

    /** So that a field added to the class travels too. */
    @JsonAutoDetect(
            fieldVisibility = JsonAutoDetect.Visibility.ANY,
            getterVisibility = JsonAutoDetect.Visibility.NONE,
            isGetterVisibility = JsonAutoDetect.Visibility.NONE)
    private interface EveryField {}

    private static final class HistogramWriter extends JsonSerializer<Histogram> {
        @Override
        public void serialize(Histogram histogram, JsonGenerator out, SerializerProvider unused) throws IOException {
            ByteBuffer bytes = ByteBuffer.allocate(histogram.getNeededByteBufferCapacity());
            out.writeBinary(bytes.array(), 0, histogram.encodeIntoByteBuffer(bytes));
        }
    }

    private static final class HistogramReader extends JsonDeserializer<Histogram> {
        @Override
        public Histogram deserialize(JsonParser in, DeserializationContext unused) throws IOException {
            Histogram histogram = Histogram.decodeFromByteBuffer(ByteBuffer.wrap(in.getBinaryValue()), 0);
            histogram.setAutoResize(true);
            return histogram;
        }
    }
}
