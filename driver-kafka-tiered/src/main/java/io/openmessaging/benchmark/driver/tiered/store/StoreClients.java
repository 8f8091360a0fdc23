package io.openmessaging.benchmark.driver.tiered.store;

import io.openmessaging.benchmark.text.PrivateAuthorities;
import java.net.URI;
import java.util.List;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.http.apache5.ProxyConfiguration;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** Builds the SDK's synchronous client on Apache HttpClient 5, which costs least per byte and notices a short body. */
final class StoreClients {
    private StoreClients() {}

    static S3Client open(StoreSettings store, int connections, List<ExecutionInterceptor> interceptors) {
        S3ClientBuilder client = S3Client.builder()
                // Otherwise a profile could change timeouts and retries, and with them the figures.
                .defaultsMode(DefaultsMode.LEGACY)
                .region(Region.of(store.region()))
                .credentialsProvider(credentials(store))
                .httpClientBuilder(http(store, connections))
                .serviceConfiguration(s3 ->
                        s3.pathStyleAccessEnabled(store.pathStyle()).chunkedEncodingEnabled(store.chunkedEncoding()))
                .overrideConfiguration(overrides -> overrides
                        .executionInterceptors(interceptors)
                        .retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                                .maxAttempts(1 + store.retries())
                                .build()));
        store.endpoint().ifPresent(client::endpointOverride);
        store.checksums().applyTo(client);
        return client.build();
    }

    private static Apache5HttpClient.Builder http(StoreSettings store, int connections) {
        Apache5HttpClient.Builder http = Apache5HttpClient.builder()
                .maxConnections(connections)
                .connectionTimeout(store.timeout())
                .socketTimeout(store.timeout());
        store.caFile().map(PrivateAuthorities::in).ifPresent(trust -> http.tlsTrustManagersProvider(() -> trust));
        if (store.endpoint()
                .map(URI::getHost)
                .filter(host -> host.matches("localhost|127(\\.\\d+){3}|\\[::1]"))
                .isPresent()) {
            // The SDK would send even loopback traffic to the host in HTTP_PROXY.
            http.proxyConfiguration(ProxyConfiguration.builder()
                    .useEnvironmentVariableValues(false)
                    .useSystemPropertyValues(false)
                    .build());
        }
        return http;
    }

    private static AwsCredentialsProvider credentials(StoreSettings store) {
        if (store.accessKey().isEmpty()) {
            return DefaultCredentialsProvider.builder().build();
        }
        String access = store.accessKey().orElseThrow();
        String secret = store.secretKey().orElseThrow();
        return StaticCredentialsProvider.create(
                store.sessionToken().isPresent()
                        ? AwsSessionCredentials.create(
                                access, secret, store.sessionToken().get())
                        : AwsBasicCredentials.create(access, secret));
    }
}
