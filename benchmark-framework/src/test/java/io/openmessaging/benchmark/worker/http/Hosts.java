package io.openmessaging.benchmark.worker.http;

import io.openmessaging.benchmark.config.file.WorkersFile;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.run.fleet.Workers;
import io.openmessaging.benchmark.worker.Worker;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Real workers on loopback ports, in this JVM, so that they share a planted system. */
final class Hosts implements AutoCloseable {
    static final WorkerConnector DIALER = new WorkerConnector(null, null);
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final List<WorkerServer> servers = new ArrayList<>();

    WorkerServer start() {
        return start(Limits.DEFAULT, Clock.SYSTEM);
    }

    WorkerServer start(Limits limits, Clock clock) {
        return start(Access.local(null, null, null), limits, clock);
    }

    WorkerServer start(Access access, Limits limits, Clock clock) {
        WorkerServer server = new WorkerServer(access, limits, clock, file -> {});
        servers.add(server);
        return server;
    }

    static Worker worker(String name, int port) {
        return DIALER.worker(new WorkersFile.Entry(URI.create("http://127.0.0.1:" + port), name, null, 0));
    }

    /** Named worker-0 and so on. */
    static Workers fleet(int... ports) {
        return Workers.split(
                IntStream.range(0, ports.length)
                        .mapToObj(i -> worker("worker-" + i, ports[i]))
                        .toList(),
                false);
    }

    /** The route is a method and a path; the headers are names and values in turn. */
    static HttpResponse<String> call(int port, String route, String body, String... headers)
            throws IOException, InterruptedException {
        String[] parts = route.split(" ");
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + parts[1]))
                .method(parts[0], HttpRequest.BodyPublishers.ofString(body));
        return HTTP.send(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofString());
    }

    @Override
    public void close() {
        servers.forEach(WorkerServer::close);
    }
}
