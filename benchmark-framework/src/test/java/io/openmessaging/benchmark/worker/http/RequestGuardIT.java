package io.openmessaging.benchmark.worker.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import io.openmessaging.benchmark.config.file.WorkersFile;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.planted.PlantedSystem;
import io.openmessaging.benchmark.worker.Worker;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
final class RequestGuardIT {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final Limits TIGHT = new Limits(1000, Duration.ofSeconds(20), Duration.ofMillis(500), 16);
    private static final Limits SMALL = new Limits(1000, Duration.ofSeconds(20), Duration.ofSeconds(30), 16);

    private final Hosts hosts = new Hosts();

    @AfterEach
    void stop() {
        hosts.close();
    }

    private static String statusLine(int port, String request) throws IOException {
        try (Socket socket = new Socket(LOOPBACK, port)) {
            socket.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
            return new String(socket.getInputStream().readNBytes(12), StandardCharsets.US_ASCII);
        }
    }

    private static void awaitDropWhenIdle(int port) {
        try (Socket socket = new Socket(LOOPBACK, port)) {
            socket.getInputStream().readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void claim(WorkerConnector dialer, String url) throws InterruptedException {
        Worker worker = dialer.worker(new WorkersFile.Entry(URI.create(url), "a", null, 0));
        worker.claim();
        worker.release();
    }

    @Test
    void webPagesAndLargeBodiesAreRefused() throws Exception {
        int port = hosts.start(SMALL, Clock.SYSTEM).port();
        String start = "POST /stop-all HTTP/1.1\r\nHost: localhost\r\n";

        assertThat(statusLine(port, start + "\r\n")).endsWith("200");
        assertThat(statusLine(port, start + "Origin: null\r\n\r\n")).endsWith("403");
        assertThat(statusLine(port, start + "Sec-Fetch-Site: cross-site\r\n\r\n"))
                .endsWith("403");
        assertThat(statusLine(port, "GET /period-stats HTTP/1.1\r\nHost: page.example\r\n\r\n"))
                .endsWith("403");
        assertThat(statusLine(port, start + "Content-Length: 1001\r\n\r\n")).endsWith("413");
        assertThat(statusLine(
                        port, start + "Transfer-Encoding: chunked\r\n\r\n400\r\n" + "x".repeat(1024) + "\r\n0\r\n\r\n"))
                .endsWith("413");
    }

    @Test
    void aBodyThatTheHeapCannotHoldIsRefusedInPlainTextBeforeItIsSent() throws Exception {
        int port = hosts.start(Limits.forHeap(256 << 20), Clock.SYSTEM).port();
        String start = "POST /start-load HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nAccept: text/html\r\n";

        assertThat(reply(port, start + "Content-Length: " + (120 << 20) + "\r\n\r\n"))
                .contains(" 413 ", "text/plain", (32 << 20) + " bytes at most", "-Xmx");
        assertThat(reply(port, start + "Content-Length: many\r\n\r\n")).contains(" 400 ", "text/plain");
    }

    private static String reply(int port, String request) throws IOException {
        try (Socket socket = new Socket(LOOPBACK, port)) {
            socket.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
            return new String(socket.getInputStream().readAllBytes(), StandardCharsets.US_ASCII);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"X-Slow: ", "Content-Length: 999\r\n\r\n"})
    void aClientThatDripsBytesIsDropped(String rest) throws Exception {
        try (Socket socket =
                new Socket(LOOPBACK, hosts.start(TIGHT, Clock.SYSTEM).port())) {
            OutputStream out = socket.getOutputStream();
            out.write(("POST /stop-all HTTP/1.1\r\nHost: localhost\r\n" + rest).getBytes(StandardCharsets.US_ASCII));

            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(
                            () -> assertThatThrownBy(() -> out.write('x')).isInstanceOf(IOException.class));
        }
    }

    @Test
    void aCommandMayTakeLongerThanTheLimitsOnClients() throws Exception {
        try (PlantedSystem system = new PlantedSystem(Clock.SYSTEM)) {
            int port = hosts.start(TIGHT, Clock.SYSTEM).port();
            // It lasts until three idle clients in a row have been dropped.
            system.onConsumerClose = () -> IntStream.range(0, 3).forEach(unused -> awaitDropWhenIdle(port));
            Hosts.call(port, "POST /initialize-driver", system.driverFile().toYaml());
            Hosts.call(
                    port,
                    "POST /create-consumers",
                    "{\"topicsSubscriptions\":[{\"topic\":\"t\",\"subscription\":\"s\"}]}");
            assertThat(system.openClients).hasValue(1);

            assertThat(Hosts.call(port, "POST /stop-all", "").statusCode()).isEqualTo(200);
        }
    }

    @Test
    void overTlsOnlyATrustedCertificateForThatNameIsAccepted(@TempDir Path folder) throws Exception {
        Path store = folder.resolve("store.p12");
        List<String> keytool = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/keytool"));
        keytool.addAll(List.of(
                "-genkeypair -keyalg EC -alias a -dname CN=a -ext san=ip:127.0.0.1 -storepass unused".split(" ")));
        keytool.addAll(List.of("-keystore", store.toString(), "-J-XX:TieredStopAtLevel=1"));
        assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
        KeyStore keys = KeyStore.getInstance(store.toFile(), "unused".toCharArray());
        Path certificate = pem(folder, "CERTIFICATE", keys.getCertificate("a").getEncoded());
        Path key = pem(
                folder, "PRIVATE KEY", keys.getKey("a", "unused".toCharArray()).getEncoded());
        int port = hosts.start(Access.local(null, null, Tls.serving(certificate, key)), SMALL, Clock.SYSTEM)
                .port();
        WorkerConnector trusting = new WorkerConnector(null, Tls.trusting(certificate));

        claim(trusting, "https://127.0.0.1:" + port);

        assertThatThrownBy(() -> claim(trusting, "https://localhost:" + port)).hasMessageContaining("TLS failed");
        assertThatThrownBy(() -> claim(Hosts.DIALER, "https://127.0.0.1:" + port))
                .hasMessageContaining("--workers-ca");
        assertThatThrownBy(() -> claim(trusting, "http://127.0.0.1:" + port)).hasMessageContaining("https://");
        assertThatThrownBy(() -> claim(
                        new WorkerConnector(PrivacyIT.TOKEN, Tls.trusting(certificate)), "http://127.0.0.1:" + port))
                .hasMessageContainingAll("did not prove", "https://");
        int withToken = hosts.start(
                        Access.local(PrivacyIT.TOKEN, null, Tls.serving(certificate, key)), SMALL, Clock.SYSTEM)
                .port();
        claim(new WorkerConnector(PrivacyIT.TOKEN, Tls.trusting(certificate)), "https://127.0.0.1:" + withToken);
        assertThatThrownBy(() -> claim(trusting, "https://127.0.0.1:" + withToken))
                .hasMessageContaining(Token.VARIABLE);
        assertThatThrownBy(() -> Tls.serving(certificate, certificate)).hasMessageContaining("PKCS #8");
    }

    private static Path pem(Path folder, String kind, byte[] encoded) throws IOException {
        return Files.writeString(
                folder.resolve(kind),
                "-----BEGIN " + kind + "-----\r\n" + Base64.getMimeEncoder().encodeToString(encoded) + "\r\n-----END "
                        + kind + "-----\r\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /counters-stats  | {"messagesSent": 0}                       | it is an OMB worker
            /brokerlab/hello | {"version": "9.9.9", "fingerprint": "0"}  | it runs Brokerlab 9.9.9
            /                | <html>                                    | is not a worker
            """)
    void somethingOtherThanOurWorkerIsNamedBeforeTheRun(String path, String reply, String expected) throws Exception {
        HttpServer other = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
        other.createContext(path, exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(reply.getBytes(StandardCharsets.UTF_8));
            exchange.close();
        });
        other.start();
        try {
            assertThatThrownBy(() ->
                            Hosts.worker("a", other.getAddress().getPort()).claim())
                    .hasMessageContaining(expected);
        } finally {
            other.stop(0);
        }
    }
}
