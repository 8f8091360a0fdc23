package io.openmessaging.benchmark.driver.tiered.proxy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.openmessaging.benchmark.spi.child.FreePorts;
import io.openmessaging.benchmark.text.PropertiesText;
import io.openmessaging.benchmark.text.Quantities;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;

/**
 * Switches a proxy's faults over HTTP. {@code PUT} starts one ({@code /store-outage}, {@code /store-errors/0.1},
 * {@code /store-latency/700ms}), {@code DELETE} on its name ends it, and {@code GET} gives the status.
 */
public final class ProxyControl implements AutoCloseable {
    public static final String OUTAGE = "store-outage";
    public static final String ERRORS = "store-errors";
    public static final String LATENCY = "store-latency";

    private final FaultProxy proxy;
    private final HttpServer server;

    /** It asks for no credentials, so it listens on loopback only. Port 0 takes a free one. */
    public ProxyControl(FaultProxy proxy, int port) throws IOException {
        this.proxy = proxy;
        this.server = HttpServer.create(FreePorts.address(port), 0);
        server.createContext("/", this::answer);
        server.start();
    }

    public int port() {
        return server.getAddress().getPort();
    }

    private void answer(HttpExchange exchange) throws IOException {
        int status = 200;
        String text;
        try {
            String[] path = exchange.getRequestURI().getPath().substring(1).split("/", 2);
            switch (exchange.getRequestMethod()) {
                case "GET" -> {}
                case "PUT" -> apply(path[0], true, path.length > 1 ? path[1] : "");
                case "DELETE" -> apply(path[0], false, "0");
                default -> throw new IllegalArgumentException("use PUT to start a fault, DELETE to end it, or GET");
            }
            text = PropertiesText.format(proxy.status());
        } catch (IllegalArgumentException e) {
            status = 400;
            text = e.getMessage() + "\n";
        }
        byte[] body = text.getBytes(StandardCharsets.UTF_8);
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private void apply(String fault, boolean on, String amount) {
        switch (fault) {
            case OUTAGE -> proxy.outage(on);
            case ERRORS -> {
                double ratio = Quantities.number(amount).doubleValue();
                require(ratio >= 0 && ratio <= 1, "the ratio must be from 0 to 1");
                proxy.errors(ratio);
            }
            case LATENCY -> {
                Duration delay = Quantities.duration(amount);
                require(
                        !delay.isNegative() && delay.compareTo(Duration.ofHours(1)) <= 0,
                        "the delay must be from 0 to 1h");
                proxy.latency(delay);
            }
            default ->
                throw new IllegalArgumentException(
                        "name one of /" + OUTAGE + ", /" + ERRORS + "/RATIO and /" + LATENCY + "/DELAY");
        }
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalArgumentException(message);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
