package io.openmessaging.benchmark.worker.http;

import io.openmessaging.benchmark.config.file.WorkersFile;
import io.openmessaging.benchmark.worker.Worker;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** The coordinator's HTTP client, shared by all its workers. */
public final class WorkerConnector {
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(10);

    private final HttpClient http;
    private final @Nullable Token token;

    /** Without a context, the JVM's own trust store judges certificates. */
    public WorkerConnector(@Nullable Token token, @Nullable SSLContext trust) {
        this.token = token;
        HttpClient.Builder client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .connectTimeout(CONNECT_LIMIT)
                // Each hand-over between threads would add to the clocks' uncertainty.
                .executor(Runnable::run);
        http = (trust == null ? client : client.sslContext(trust)).build();
    }

    public Worker worker(WorkersFile.Entry entry) {
        return new RemoteWorker(entry, this);
    }

    HttpResponse<byte[]> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        if (token != null) {
            request.header("Authorization", token.authorization());
        }
        return http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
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
