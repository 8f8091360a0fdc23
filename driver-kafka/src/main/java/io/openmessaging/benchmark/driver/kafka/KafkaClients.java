package io.openmessaging.benchmark.driver.kafka;

import io.openmessaging.benchmark.driver.kafka.bounded.Background;
import io.openmessaging.benchmark.driver.kafka.login.LoginFailures;
import io.openmessaging.benchmark.driver.kafka.login.OAuthDefaults;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.internals.AppInfoParser;

/** Constructs Kafka's clients. When one cannot start, the error names the property. */
public final class KafkaClients {

    private KafkaClients() {}

    public static String version() {
        return AppInfoParser.getVersion();
    }

    /** The limit replaces the file's timeouts. */
    public static Admin admin(Map<String, String> properties, Duration limit) {
        Map<String, String> bounded = new HashMap<>(properties);
        bounded.put("request.timeout.ms", Long.toString(limit.toMillis()));
        bounded.put("default.api.timeout.ms", Long.toString(limit.toMillis()));
        // A new topic's leader is ready far sooner than the usual 100 ms. The pause doubles with each try.
        bounded.putIfAbsent("retry.backoff.ms", "20");
        // A token server that fails is otherwise tried for ten seconds, and one that is silent for ever.
        bounded.putIfAbsent("sasl.login.retry.backoff.max.ms", Long.toString(limit.toMillis() / 4));
        bounded.putIfAbsent("sasl.login.connect.timeout.ms", Long.toString(limit.toMillis()));
        bounded.putIfAbsent("sasl.login.read.timeout.ms", Long.toString(limit.toMillis()));
        return create("admin client", bounded, Admin::create);
    }

    /** Abandons the calls in flight. */
    public static void close(Admin admin) {
        Background.close("kafka-admin", () -> admin.close(Duration.ZERO));
    }

    /** Whether the cluster will not answer such a call, for want of a right or of the feature. */
    public static boolean isRefusal(ExecutionException failure) {
        return failure.getCause() instanceof AuthorizationException
                || failure.getCause() instanceof UnsupportedVersionException;
    }

    /** The settings that have a value. */
    public static Map<String, String> values(Config config) {
        return config.entries().stream()
                .filter(entry -> entry.value() != null)
                .collect(Collectors.toMap(ConfigEntry::name, ConfigEntry::value));
    }

    public static KafkaProducer<String, byte[]> producer(Map<String, String> properties) {
        return create(
                "producer",
                properties,
                config -> new KafkaProducer<>(config, new StringSerializer(), new ByteArraySerializer()));
    }

    public static KafkaShareConsumer<String, ByteBuffer> shareConsumer(Map<String, String> properties) {
        return create(
                "share consumer",
                properties,
                config -> new KafkaShareConsumer<>(config, new StringDeserializer(), new ByteBufferDeserializer()));
    }

    public static <V> KafkaConsumer<String, V> consumer(Map<String, String> properties, Deserializer<V> values) {
        return create("consumer", properties, config -> new KafkaConsumer<>(config, new StringDeserializer(), values));
    }

    /** Any client. The failure is not kept as the cause, since its messages may quote a secret. */
    public static <C> C create(
            String kind, Map<String, String> properties, Function<Map<String, Object>, C> constructor) {
        try {
            return constructor.apply(new HashMap<>(OAuthDefaults.prepare(properties)));
        } catch (RuntimeException e) {
            throw new BenchmarkException("Cannot create a Kafka " + kind + ": "
                    + new LoginFailures(e, properties).atCreation().orElseGet(() -> explain(e, properties)));
        }
    }

    private static String explain(Throwable failure, Map<String, String> properties) {
        // The outermost message says only that construction failed.
        String cause = BenchmarkException.describe(Objects.requireNonNullElse(failure.getCause(), failure));
        return culprit(cause, properties).map(name -> name + ": ").orElse("") + cause;
    }

    /** Kafka names some properties only by their value, such as the path of a missing file. */
    private static Optional<String> culprit(String cause, Map<String, String> properties) {
        if (properties.keySet().stream().anyMatch(cause::contains)) {
            return Optional.empty();
        }
        return properties.entrySet().stream()
                .filter(property -> property.getValue().length() > 3 && cause.contains(property.getValue()))
                .max(Comparator.comparingInt(property -> property.getValue().length()))
                .map(Map.Entry::getKey);
    }
}
