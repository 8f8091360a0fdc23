package io.openmessaging.benchmark.worker.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.openmessaging.benchmark.config.file.WorkersFile;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.planted.PlantedSystem;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.run.Runner;
import io.openmessaging.benchmark.run.fleet.Workers;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.worker.RunCommand;
import io.openmessaging.benchmark.worker.Worker;
import java.io.ByteArrayInputStream;
import java.net.InetAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What the tokens keep from the network, from a worker that lacks them, and from a scraper. */
@Timeout(120)
final class PrivacyIT {
    private static final String SECRET = "the-token-that-runs-code";
    private static final String PASSWORD = "the-password-of-the-cluster";
    private static final String SCRAPING = "the-token-that-reads-metrics";
    static final Token TOKEN = Token.of(Token.VARIABLE, " " + SECRET + "\n").orElseThrow();
    private static final Token OTHER =
            Token.of(Token.METRICS_VARIABLE, SCRAPING).orElseThrow();
    private static final WorkerConnector COORDINATOR = new WorkerConnector(TOKEN, null);

    private final PlantedSystem system = new PlantedSystem(Clock.SYSTEM);
    private final List<Settings> filesReceived = new CopyOnWriteArrayList<>();
    private final List<WorkerServer> servers = new ArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        servers.forEach(WorkerServer::close);
        system.close();
    }

    private WorkerServer start(Access access) {
        servers.add(new WorkerServer(access, Limits.forHeap(32 << 20), Clock.SYSTEM, filesReceived::add));
        return servers.get(servers.size() - 1);
    }

    private static Worker worker(WorkerConnector connector, int port) {
        return connector.worker(new WorkersFile.Entry(URI.create("http://127.0.0.1:" + port), "a", null, 0));
    }

    private RunResult run(WorkerConnector connector, int port) throws InterruptedException {
        Settings driver = system.driverFile().with("password", PASSWORD);
        return new Runner(Clock.SYSTEM, Workers.split(List.of(worker(connector, port)), false), new RunListener() {})
                .run(
                        Lab.spec(driver, "testDuration: 400ms", "sampleInterval: 200ms"),
                        folder.resolve(UUID.randomUUID().toString()));
    }

    private String recordRun(WorkerConnector connector, Access access) throws Exception {
        try (Relay proxy = new Relay(start(access).port())) {
            RunResult result = run(connector, proxy.port());
            assertThat(result.status()).as(result.failure()).isEqualTo(Status.COMPLETED);
            return proxy.recorded();
        }
    }

    @Test
    void aRecordingProxySeesNeitherTheTokenNorAPassword() throws Exception {
        assertThat(recordRun(COORDINATOR, Access.local(TOKEN, null, null)))
                .isNotEmpty()
                .doesNotContain(SECRET, PASSWORD, "HTTP/1.1", "Brokerlab");
        assertThat(filesReceived.get(0).toYaml()).contains(PASSWORD);

        assertThat(recordRun(Hosts.DIALER, Access.local(null, null, null)))
                .as("without a token")
                .contains(PASSWORD);
    }

    @Test
    void aWorkerThatLacksTheTokenIsSentNoDriverFile() throws Exception {
        // The second would take any request that reached it.
        for (Access access :
                List.of(Access.local(null, null, null), Access.local(null, null, TokenTls.serving(OTHER)))) {
            try (Relay proxy = new Relay(start(access).port())) {
                assertThatThrownBy(() -> run(COORDINATOR, proxy.port()))
                        .hasMessageContainingAll("did not prove that it has the token", Token.VARIABLE)
                        .hasMessageNotContaining(SECRET);
                assertThat(proxy.recorded()).doesNotContain(SECRET, PASSWORD, Protocol.HELLO);
            }
        }
        assertThat(filesReceived).isEmpty();
    }

    @Test
    void aRealWorkersProofIsWorthNothingBesideAnotherKey() throws Exception {
        int port = start(Access.local(TOKEN, null, null)).port();
        Certificate real;
        try (SSLSocket socket = (SSLSocket)
                TokenTls.trusting(TOKEN).getSocketFactory().createSocket(InetAddress.getLoopbackAddress(), port)) {
            real = socket.getSession().getPeerCertificates()[0];
        }
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(256);
        KeyPair own = generator.generateKeyPair();
        String altered = text(real.getEncoded())
                .replace(
                        text(real.getPublicKey().getEncoded()),
                        text(own.getPublic().getEncoded()));
        Certificate rekeyed = CertificateFactory.getInstance("X.509")
                .generateCertificate(new ByteArrayInputStream(altered.getBytes(StandardCharsets.ISO_8859_1)));

        for (Certificate shown : List.of(real, rekeyed)) {
            int copy = start(Access.local(null, null, Tls.serving(own.getPrivate(), shown)))
                    .port();
            assertThatThrownBy(() -> run(COORDINATOR, copy)).hasMessageContaining("did not prove");
        }
        assertThat(filesReceived).isEmpty();
    }

    private static String text(byte[] bytes) {
        return new String(bytes, StandardCharsets.ISO_8859_1);
    }

    @Test
    void eachTokenOpensOnlyItsOwnPortAndTheControlPortTakesNoPlainText() throws Exception {
        WorkerServer server = start(Access.local(TOKEN, OTHER, null));
        URI stop = URI.create("https://127.0.0.1:" + server.port() + "/stop-all");
        HttpRequest.Builder post = HttpRequest.newBuilder().POST(HttpRequest.BodyPublishers.noBody());

        assertThat(status(server.statsPort(), "GET /metrics", SCRAPING)).isEqualTo(200);
        assertThat(status(server.statsPort(), "GET /metrics", SECRET)).isEqualTo(401);
        assertThat(Hosts.call(server.statsPort(), "GET /metrics", "").body()).contains(Token.METRICS_VARIABLE);
        assertThat(status(server.statsPort(), "POST /stop-all", SCRAPING)).isEqualTo(404);
        assertThat(status(server.port(), "POST /stop-all", SECRET)).isEqualTo(401);
        assertThat(new WorkerConnector(OTHER, TokenTls.trusting(TOKEN))
                        .send(stop, post.copy())
                        .statusCode())
                .isEqualTo(401);
        assertThat(new WorkerConnector(TOKEN, TokenTls.trusting(TOKEN))
                        .send(stop, post.copy())
                        .statusCode())
                .isEqualTo(200);
        assertThatThrownBy(() -> run(Hosts.DIALER, server.port()))
                .hasMessageContainingAll(Token.VARIABLE, "--insecure");
        assertThat(filesReceived).isEmpty();
    }

    private static int status(int port, String route, String token) throws Exception {
        return Hosts.call(port, route, "", "Authorization", "Bearer " + token).statusCode();
    }

    @Test
    void aLargeCommandArrivesAndOnePastTheLimitLeavesTheWorkerUsable() throws Exception {
        Worker worker =
                worker(COORDINATOR, start(Access.local(TOKEN, null, null)).port());
        worker.claim();

        assertThatThrownBy(() ->
                        worker.execute(new RunCommand.Open(system.driverFile().with("padding", "x".repeat(16 << 20)))))
                .hasMessageContaining((4 << 20) + " bytes at most");
        worker.execute(new RunCommand.Open(system.driverFile().with("padding", "x".repeat(900_000))));

        assertThat(filesReceived).hasSize(1);
        worker.release();
    }
}
