package io.openmessaging.benchmark.remotestorage;

import static org.apache.kafka.common.config.ConfigDef.Importance.HIGH;
import static org.apache.kafka.common.config.ConfigDef.Importance.LOW;
import static org.apache.kafka.common.config.ConfigDef.Importance.MEDIUM;
import static org.apache.kafka.common.config.ConfigDef.Type.BOOLEAN;
import static org.apache.kafka.common.config.ConfigDef.Type.INT;
import static org.apache.kafka.common.config.ConfigDef.Type.PASSWORD;
import static org.apache.kafka.common.config.ConfigDef.Type.STRING;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.Map;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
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
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.http.apache5.ProxyConfiguration;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** The broker's {@code rsm.config.*} properties, and the client that they describe. */
final class PluginSettings {
    /** Above the broker's reader, copier and expiration threads together, so that none waits for a connection. */
    private static final int CONNECTIONS = 256;

    private static final ConfigDef KEYS = new ConfigDef()
            .define("bucket", STRING, HIGH, "An existing bucket")
            .define("prefix", STRING, "", HIGH, "The folder for all objects")
            .define("endpoint", STRING, "", HIGH, "Empty for AWS S3")
            .define("region", STRING, "us-east-1", HIGH, "The bucket's region")
            .define("path.style", BOOLEAN, null, LOW, "Default: true with an endpoint")
            .define("access.key", PASSWORD, "", HIGH, "Empty for the AWS default chain")
            .define("secret.key", PASSWORD, "", HIGH, "Goes with access.key")
            .define("session.token", PASSWORD, "", LOW, "For temporary keys")
            .define("ca.file", STRING, "", LOW, "A PEM file of authorities to trust")
            .define("checksums", BOOLEAN, true, LOW, "Send CRC32 with uploads")
            .define("chunked.encoding", BOOLEAN, true, LOW, "Send uploads as aws-chunked")
            .define("chunk.bytes", INT, 2 << 20, Range.atLeast(1024), MEDIUM, "The longest range")
            .define("retries", INT, 0, Range.between(0, 20), LOW, "Beside Kafka's own")
            .define("timeout.ms", INT, 30_000, Range.atLeast(1), LOW, "Of a silent connection");

    private final Map<String, Object> values;

    PluginSettings(Map<String, ?> given) {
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

    S3Client openClient() {
        String endpoint = text("endpoint");
        S3ClientBuilder client = S3Client.builder()
                .defaultsMode(DefaultsMode.LEGACY)
                .region(Region.of(text("region")))
                .credentialsProvider(credentials())
                .httpClientBuilder(http())
                .requestChecksumCalculation(
                        flag("checksums")
                                ? RequestChecksumCalculation.WHEN_SUPPORTED
                                : RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(flag("chunked.encoding"))
                        .pathStyleAccessEnabled(
                                values.get("path.style") == null ? !endpoint.isEmpty() : flag("path.style")))
                .overrideConfiguration(
                        overrides -> overrides.retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                                .maxAttempts(1 + number("retries"))
                                .build()));
        return (endpoint.isEmpty() ? client : client.endpointOverride(URI.create(endpoint))).build();
    }

    private Apache5HttpClient.Builder http() {
        Duration timeout = Duration.ofMillis(number("timeout.ms"));
        // The SDK would send even loopback traffic to the host in HTTP_PROXY.
        boolean mayProxy = !text("endpoint").matches("https?://(localhost|127(\\.\\d+){3}|\\[::1])([:/].*)?");
        Apache5HttpClient.Builder http = Apache5HttpClient.builder()
                .maxConnections(CONNECTIONS)
                .connectionTimeout(timeout)
                .socketTimeout(timeout)
                .proxyConfiguration(ProxyConfiguration.builder()
                        .useEnvironmentVariableValues(mayProxy)
                        .useSystemPropertyValues(mayProxy)
                        .build());
        return text("ca.file").isEmpty() ? http : http.tlsTrustManagersProvider(this::authorities);
    }

    private TrustManager[] authorities() {
        try (InputStream pem = Files.newInputStream(Path.of(text("ca.file")))) {
            KeyStore keys = KeyStore.getInstance(KeyStore.getDefaultType());
            keys.load(null, null);
            for (Certificate one : CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
                keys.setCertificateEntry(String.valueOf(keys.size()), one);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(keys);
            return trust.getTrustManagers();
        } catch (IOException | GeneralSecurityException e) {
            throw new ConfigException("rsm.config.ca.file", text("ca.file"), "Not a readable PEM file: " + e);
        }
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

    private boolean flag(String name) {
        return Boolean.parseBoolean(text(name));
    }
}
