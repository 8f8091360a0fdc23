package io.openmessaging.benchmark.worker.http;

import io.openmessaging.benchmark.config.file.WorkersFile;
import io.openmessaging.benchmark.worker.Worker;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** The coordinator's HTTP client, shared by all its workers. */
public final class WorkerConnector {
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(10);
    private static final int HTTP_PORT = 80;

    private final @Nullable Token token;
    private final HttpClient forHttp;
    private final HttpClient forHttps;

    /** The context judges workers that are listed as {@code https}; without one, the JVM's own trust store does. */
    public WorkerConnector(@Nullable Token token, @Nullable SSLContext trust) {
        this.token = token;
        forHttps = (trust == null ? client() : client().sslContext(trust)).build();
        forHttp = token == null
                ? forHttps
                : client().sslContext(TokenTls.trusting(token))
                        // Earlier versions show the certificate, against which an eavesdropper could test guesses.
                        .sslParameters(new SSLParameters(null, new String[] {"TLSv1.3"}))
                        .build();
    }

    private static HttpClient.Builder client() {
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .connectTimeout(CONNECT_LIMIT)
                // Each hand-over between threads would add to the clocks' uncertainty.
                .executor(Runnable::run);
    }

    public Worker worker(WorkersFile.Entry entry) {
        return new RemoteWorker(entry, this);
    }

    /** With a token, nothing is ever sent in plain text: {@code http} then means TLS that the token vouches for. */
    HttpResponse<byte[]> send(URI url, HttpRequest.Builder request) throws IOException, InterruptedException {
        boolean https = url.getScheme().equals("https");
        request.uri(url);
        if (token != null) {
            request.header("Authorization", token.authorization());
            if (!https) {
                int port = url.getPort() < 0 ? HTTP_PORT : url.getPort();
                request.uri(URI.create("https://" + url.getHost() + ":" + port + url.getRawPath()));
            }
        }
        return (https ? forHttps : forHttp).send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    }

    /** The worker's own words, when it refused or failed. */
    static byte[] bodyOf(HttpResponse<byte[]> response) {
        if (response.statusCode() == 200) {
            return response.body();
        }
        String text = new String(response.body(), StandardCharsets.UTF_8).strip();
        boolean plain = response.headers().firstValue("Content-Type").orElse("").startsWith("text/plain");
        throw new Refusal(
                response.statusCode(),
                plain && !text.isEmpty() ? text.replaceAll("[\\p{Cc}&&[^\\n]]", " ") : "HTTP " + response.statusCode());
    }
}
