package io.openmessaging.benchmark.remotestorage;

import static org.apache.kafka.common.config.ConfigDef.Importance.HIGH;
import static org.apache.kafka.common.config.ConfigDef.Importance.LOW;
import static org.apache.kafka.common.config.ConfigDef.Importance.MEDIUM;
import static org.apache.kafka.common.config.ConfigDef.Type.BOOLEAN;
import static org.apache.kafka.common.config.ConfigDef.Type.INT;
import static org.apache.kafka.common.config.ConfigDef.Type.PASSWORD;
import static org.apache.kafka.common.config.ConfigDef.Type.STRING;

import io.openmessaging.benchmark.text.PrivateAuthorities;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Range;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.types.Password;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** The broker's {@code rsm.config.*} properties, and the client that they describe, which the harness uses too. */
public final class PluginSettings {
    /** Above the broker's reader, copier and expiration threads together, so that none waits for a connection. */
    private static final int CONNECTIONS = 256;

    private static final ConfigDef KEYS = new ConfigDef()
            .define("bucket", STRING, HIGH, "An existing bucket")
            .define("prefix", STRING, "", HIGH, "The folder for all objects")
            .define("endpoint", STRING, "", HIGH, "Empty for the AWS settings' own, or AWS S3")
            .define("region", STRING, "us-east-1", HIGH, "The bucket's region")
            .define("path.style", BOOLEAN, null, LOW, "Default: true with an endpoint")
            .define("access.key", PASSWORD, "", HIGH, "Empty for the AWS default chain")
            .define("secret.key", PASSWORD, "", HIGH, "Goes with access.key")
            .define("session.token", PASSWORD, "", LOW, "For temporary keys")
            .define("ca.file", STRING, "", LOW, "A PEM file of authorities to trust")
            .define("checksums", BOOLEAN, null, LOW, "Send CRC32 with uploads")
            .define("chunked.encoding", BOOLEAN, null, LOW, "Send uploads as aws-chunked")
            .define("chunk.bytes", INT, 2 << 20, Range.atLeast(1024), MEDIUM, "The longest range")
            .define("retries", INT, 0, Range.between(0, 20), LOW, "Beside Kafka's own")
            .define("timeout.ms", INT, 30_000, Range.atLeast(1), LOW, "Of a silent connection");

    private final Map<String, Object> values;

    public PluginSettings(Map<String, ?> given) {
        values = KEYS.parse(given);
        if (text("access.key").isEmpty() != text("secret.key").isEmpty()) {
            throw new ConfigException("Give both rsm.config.access.key and rsm.config.secret.key, or neither");
        }
    }

    String bucket() {
        return text("bucket");
    }

    /** Empty, or ends in a slash. */
    String prefix() {
        String folder = text("prefix").replaceAll("^/+|/+$", "");
        return folder.isEmpty() ? "" : folder + "/";
    }

    int chunkBytes() {
        return number("chunk.bytes");
    }

    S3Client openClient(ExecutionInterceptor counter) {
        Optional<URI> stated =
                Optional.of(text("endpoint")).filter(url -> !url.isEmpty()).map(URI::create);
        return clientBuilder(StoreRoute.of(stated, bucket(), text("region")), CONNECTIONS, List.of(counter))
                .build();
    }

    /** Synchronous and on Apache HttpClient 5, which costs least per byte and notices a short body. */
    public S3ClientBuilder clientBuilder(StoreRoute route, int connections, List<ExecutionInterceptor> interceptors) {
        S3ClientBuilder client = S3Client.builder()

                // Otherwise a profile could change timeouts and retries, and with them the figures.
                .defaultsMode(DefaultsMode.LEGACY)
                .region(Region.of(text("region")))
                .credentialsProvider(credentials())
                .httpClientBuilder(
                        http().proxyConfiguration(route.proxyConfiguration()).maxConnections(connections))
                .requestChecksumCalculation(
                        flag("checksums", route.takesChunkedUploads())
                                ? RequestChecksumCalculation.WHEN_SUPPORTED
                                : RequestChecksumCalculation.WHEN_REQUIRED)

                // Checking a reply's checksum would fall inside the timed span, and a range has none.
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(
                        s3 -> s3.chunkedEncodingEnabled(flag("chunked.encoding", route.takesChunkedUploads()))
                                .pathStyleAccessEnabled(
                                        flag("path.style", route.endpoint().isPresent())))
                .overrideConfiguration(overrides -> overrides
                        .executionInterceptors(interceptors)
                        .retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                                .maxAttempts(1 + number("retries"))
                                .build()));
        return route.endpoint().map(client::endpointOverride).orElse(client);
    }

    private Apache5HttpClient.Builder http() {
        Duration timeout = Duration.ofMillis(number("timeout.ms"));
        Apache5HttpClient.Builder http =
                Apache5HttpClient.builder().connectionTimeout(timeout).socketTimeout(timeout);
        String caFile = text("ca.file");
        return caFile.isEmpty() ? http : http.tlsTrustManagersProvider(() -> PrivateAuthorities.in(Path.of(caFile)));
    }

    private AwsCredentialsProvider credentials() {
        if (text("access.key").isEmpty()) {
            return DefaultCredentialsProvider.builder().build();
        }
        return StaticCredentialsProvider.create(
                text("session.token").isEmpty()
                        ? AwsBasicCredentials.create(text("access.key"), text("secret.key"))
                        : AwsSessionCredentials.create(text("access.key"), text("secret.key"), text("session.token")));
    }

    private String text(String name) {
        return values.get(name) instanceof Password secret ? secret.value() : String.valueOf(values.get(name));
    }

    private int number(String name) {
        return Integer.parseInt(text(name));
    }

    private boolean flag(String name, boolean otherwise) {
        return values.get(name) instanceof Boolean given ? given : otherwise;
    }
}
