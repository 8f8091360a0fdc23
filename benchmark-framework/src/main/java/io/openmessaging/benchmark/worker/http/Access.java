package io.openmessaging.benchmark.worker.http;

import java.net.InetAddress;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * Where a worker listens, and whom it lets in.
 *
 * @param port 0 for any free one; the stats port likewise
 * @param token opens the control port, which then takes only TLS
 * @param metricsToken opens the stats port
 * @param tls the user's own certificate, for both ports
 */
public record Access(
        InetAddress address,
        int port,
        int statsPort,
        @Nullable Token token,
        @Nullable Token metricsToken,
        @Nullable SSLContext tls) {
    /** Free ports on loopback. */
    public static Access local(@Nullable Token token, @Nullable Token metricsToken, @Nullable SSLContext tls) {
        return new Access(InetAddress.getLoopbackAddress(), 0, 0, token, metricsToken, tls);
    }
}
