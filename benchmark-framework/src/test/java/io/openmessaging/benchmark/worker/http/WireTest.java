package io.openmessaging.benchmark.worker.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.type.TypeFactory;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.SequenceSet;
import io.openmessaging.benchmark.metrics.Snapshot;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Seat;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.worker.Command;
import io.openmessaging.benchmark.worker.RunCommand;
import io.openmessaging.benchmark.worker.StreamCommand;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.platform.commons.support.ReflectionSupport;

/** Fills every message by reflection, so that a new command, order or field is tested with no edit here. */
final class WireTest {
    private static final Map<Class<?>, Object> SCALARS = Map.ofEntries(
            Map.entry(int.class, 7),
            Map.entry(Integer.class, 7),
            Map.entry(long.class, Long.MAX_VALUE - 1),
            Map.entry(Long.class, Long.MIN_VALUE + 1),
            Map.entry(double.class, 0.1),
            Map.entry(Double.class, 0.1),
            Map.entry(boolean.class, true),
            Map.entry(Boolean.class, true),
            Map.entry(String.class, "ü \"text\"\n"),
            Map.entry(Object.class, "anything"),
            Map.entry(byte[].class, new byte[] {0, -1}),
            Map.entry(JsonNode.class, JsonNodeFactory.instance.objectNode().put("flushes", 3)),
            Map.entry(Duration.class, Duration.ofNanos(1_000_000_001)),
            Map.entry(Settings.class, Settings.parse("{a: 1, b: {c: [x, 1.5]}}")));

    static Collection<Class<?>> commands() {
        return MessageTypes.commands();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void aCommandAndItsReplyArriveAsTheyLeft(Class<?> type) {
        for (Object command : samples(typeOf(type))) {
            assertSame(
                    Wire.read(
                            Wire.write(command),
                            MessageTypes.command(MessageTypes.name(type)).orElseThrow()),
                    command);
            for (Object reply : samples(MessageTypes.replyType(
                    command instanceof StreamCommand.InStream<?> addressed
                            ? addressed.command().getClass()
                            : type))) {
                assertSame(Wire.readReply(Wire.write(reply), (Command<?>) command), reply);
            }
        }
    }

    @Test
    void everyFieldOfASnapshotAndOfItsMetricsArrives() {
        Snapshot sent = (Snapshot) samples(typeOf(Snapshot.class)).get(0);
        Map<String, Object> empty = fields(new Metrics());
        assertThat(fields(sent.metrics()))
                .allSatisfy((name, value) -> assertThat(value)
                        .as("give %s a value in metrics()", name)
                        .isNotEqualTo(empty.get(name)));

        assertSame(Wire.read(Wire.write(sent), Snapshot.class), sent);
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandArrivesInsideAStreamToo(Class<?> type) {
        Command<?> sent = new StreamCommand.InStream<>(
                "orders", (Command<?>) samples(typeOf(type)).get(0));

        assertThat(Wire.read(Wire.write(sent), StreamCommand.InStream.class).command())
                .isInstanceOf(type);
    }

    @Test
    void aPeerCanNameNoOtherClass() {
        assertThat(MessageTypes.command("java.lang.ProcessBuilder")).isEmpty();
        byte[] order = "{\"order\": {\"@type\": \"java.lang.String\"}}".getBytes(StandardCharsets.UTF_8);
        assertThatThrownBy(() -> Wire.read(
                        order, MessageTypes.command("RunCommand.Steer").orElseThrow()))
                .isInstanceOf(Refusal.class);
    }

    private static void assertSame(Object arrived, Object sent) {
        assertThat(arrived)
                .usingRecursiveComparison()
                .withEqualsForType((one, other) -> fields(one).equals(fields(other)), Metrics.class)
                .withEqualsForType(Histogram::equals, Histogram.class)
                .withEqualsForType(
                        (one, other) -> one.size() == other.size() && one.missingFrom(other) == 0, SequenceSet.class)
                .ignoringCollectionOrder()
                .isEqualTo(sent);
    }

    private static Map<String, Object> fields(Metrics metrics) {
        return Arrays.stream(Metrics.class.getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .collect(Collectors.toMap(
                        Field::getName,
                        field -> ReflectionSupport.tryToReadFieldValue(field, metrics)
                                .getOrThrow(IllegalStateException::new)));
    }

    private static Metrics metrics() {
        Metrics metrics = new Metrics();
        metrics.count("a.bytes@host/disk", "B", 1L << 60);
        metrics.gauge(
                Metric.of("level", "%", Metric.Better.LOWER, "level")
                        .with(Metric.Trait.HEADLINE)
                        .showing("disk", Metric.Symptom.Scale.BUSY_PERCENT, "%s", "%s busy"),
                0.25);
        metrics.time("latency", 1_000);
        metrics.time("latency", TimeUnit.HOURS.toNanos(30));
        metrics.mean(Metric.of("size", "B", Metric.Better.LOWER, "size"), 300, 7);
        metrics.lastEvent("a.bytes", 5);
        metrics.error("send", "refused", 2);
        return metrics;
    }

    /** One value with nothing left at its default, or one for each variant of a sealed type in it. */
    private static List<Object> samples(JavaType type) {
        Class<?> raw = type.getRawClass();
        if (SCALARS.containsKey(raw)) {
            return List.of(SCALARS.get(raw));
        } else if (raw == Seat.class) {
            return List.of(new Seat(1, 2));
        } else if (raw == Command.class) {
            // Both of these types hold their own kind.
            return List.of(new RunCommand.HasFile("inner"));
        } else if (raw == Map.class && type.getContentType().hasRawClass(Snapshot.class)) {
            return List.of(Map.of("orders", new Snapshot(1, 2, metrics(), List.of(), true, 3)));
        } else if (raw == Metrics.class) {
            return List.of(metrics());
        } else if (raw == SequenceSet.class) {
            SequenceSet set = new SequenceSet();
            set.add(3, 200_000);
            return List.of(set);
        } else if (raw.isEnum()) {
            return List.of(raw.getEnumConstants()[raw.getEnumConstants().length - 1]);
        } else if (raw == List.class) {
            return List.of(samples(type.getContentType()));
        } else if (raw == Set.class) {
            return List.of(Set.copyOf(samples(type.getContentType())));
        } else if (raw == Optional.class) {
            return List.of(Optional.of(samples(type.containedType(0)).get(0)));
        } else if (raw == Map.class) {
            return List.of(Map.of(
                    samples(type.getKeyType()).get(0),
                    samples(type.getContentType()).get(0)));
        } else if (raw.isSealed()) {
            return Arrays.stream(raw.getPermittedSubclasses())
                    .flatMap(variant -> samples(typeOf(variant)).stream())
                    .toList();
        }
        assertThat(raw.isRecord())
                .as("%s must be a record to travel, or have a sample here", raw)
                .isTrue();
        List<List<Object>> parts = Arrays.stream(raw.getRecordComponents())
                .map(part -> samples(typeOf(part.getGenericType())))
                .toList();
        return IntStream.range(0, parts.stream().mapToInt(List::size).max().orElse(1))
                .mapToObj(i -> construct(
                        raw,
                        parts.stream().map(part -> part.get(i % part.size())).toArray()))
                .toList();
    }

    private static Object construct(Class<?> record, Object[] values) {
        try {
            return record.getDeclaredConstructor(Arrays.stream(record.getRecordComponents())
                            .map(RecordComponent::getType)
                            .toArray(Class<?>[]::new))
                    .newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("no sample of " + record, e);
        }
    }

    private static JavaType typeOf(java.lang.reflect.Type type) {
        return TypeFactory.defaultInstance().constructType(type);
    }
}
