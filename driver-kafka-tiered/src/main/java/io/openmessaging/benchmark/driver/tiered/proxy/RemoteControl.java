package io.openmessaging.benchmark.driver.tiered.proxy;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.TypedKey;
import io.openmessaging.benchmark.spi.fault.FaultType;
import io.openmessaging.benchmark.text.PropertiesText;
import io.openmessaging.benchmark.text.Quantities;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Injects a workload's faults through a {@link ProxyControl} in another process. */
public final class RemoteControl {
    private static final TypedKey<Double> RATIO = Key.number(
                    "ratio", "For `store-errors`: the share of requests that fail.")
            .implying(1);
    private static final TypedKey<Duration> DELAY =
            Key.duration("delay", "For `store-latency`: what each request waits. Required.");

    public static final List<FaultType> FAULTS = List.of(
            FaultType.plain(ProxyControl.OUTAGE),
            new FaultType(
                    ProxyControl.ERRORS,
                    FaultType.Span.HELD,
                    List.of(RATIO),
                    entry -> entry.get(RATIO) > 0 && entry.get(RATIO) <= 1
                            ? Optional.empty()
                            : Optional.of("ratio is a share above 0 and up to 1, such as 0.2")),
            new FaultType(
                    ProxyControl.LATENCY,
                    FaultType.Span.HELD,
                    List.of(DELAY),
                    entry -> entry.find(DELAY).orElse(Duration.ZERO).toMillis() > 0
                            ? Optional.empty()
                            : Optional.of(ProxyControl.LATENCY + " needs a delay above 0, such as delay: 200ms")));

    private static final int LIMIT_MILLIS = 10_000;

    private final String address;

    /** Such as {@code http://127.0.0.1:9101}. */
    public RemoteControl(String address) {
        this.address = address;
    }

    /** Returns what ends the fault. */
    public AutoCloseable inject(Fault fault) {
        String amount = switch (fault.type()) {
            case ProxyControl.ERRORS -> "/" + fault.entry().get(RATIO);
            case ProxyControl.LATENCY -> "/" + Quantities.format(fault.entry().get(DELAY));
            default -> "";
        };
        send("PUT", fault.type() + amount);
        return () -> send("DELETE", fault.type());
    }

    /** As {@link FaultProxy#status}. */
    public Settings status() {
        return new Settings(PropertiesText.parse(send("GET", "")));
    }

    private String send(String method, String path) {
        try {
            HttpURLConnection call =
                    (HttpURLConnection) URI.create(address + "/" + path).toURL().openConnection(Proxy.NO_PROXY);
            call.setRequestMethod(method);
            call.setConnectTimeout(LIMIT_MILLIS);
            call.setReadTimeout(LIMIT_MILLIS);
            boolean refused = call.getResponseCode() == HttpURLConnection.HTTP_BAD_REQUEST;
            try (InputStream reply = refused ? call.getErrorStream() : call.getInputStream()) {
                String text = new String(reply.readAllBytes(), StandardCharsets.UTF_8);
                if (refused) {
                    throw new BenchmarkException(path + ": " + text.strip());
                }
                return text;
            }
        } catch (IOException e) {
            throw BenchmarkException.because("the fault proxy does not answer", e);
        }
    }
}
