package io.openmessaging.benchmark.driver.tiered.proxy;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.text.PropertiesText;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;

/** Switches faults through a {@link ProxyControl} in another process. */
public final class RemoteControl {
    private static final int LIMIT_MILLIS = 10_000;

    private final String address;

    /** Such as {@code http://127.0.0.1:9101}. */
    public RemoteControl(String address) {
        this.address = address;
    }

    /** The fault's name, and after a slash its amount if it has one. */
    void switchOn(String fault) {
        send("PUT", fault);
    }

    void switchOff(String fault) {
        send("DELETE", fault);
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
