package io.openmessaging.benchmark.driver.tiered.proxy;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.text.PrivateAuthorities;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** The store behind the proxy. */
public final class Upstream {
    private static final int CONNECT_MILLIS = 10_000;

    private final URI store;
    private final @Nullable SSLSocketFactory tls;

    /** Without a file of authorities, an https store is checked against Java's. */
    public Upstream(URI store, @Nullable Path caFile) {
        this.store = store;
        this.tls = store.getScheme().equals("https") ? tls(caFile) : null;
    }

    private static SSLSocketFactory tls(@Nullable Path caFile) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, caFile == null ? null : PrivateAuthorities.in(caFile), null);
            return context.getSocketFactory();
        } catch (GeneralSecurityException e) {
            throw new BenchmarkException("This JVM has no TLS: " + BenchmarkException.describe(e), e);
        }
    }

    Socket connect() throws IOException {
        int port = store.getPort() > 0 ? store.getPort() : tls == null ? 80 : 443;
        Socket socket = new Socket();
        try {
            socket.setTcpNoDelay(true);
            socket.connect(new InetSocketAddress(store.getHost(), port), CONNECT_MILLIS);
            if (tls == null) {
                return socket;
            }
            SSLSocket secure = (SSLSocket) tls.createSocket(socket, store.getHost(), port, true);
            SSLParameters parameters = secure.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            secure.setSSLParameters(parameters);
            secure.setSoTimeout(CONNECT_MILLIS);
            secure.startHandshake();
            secure.setSoTimeout(0);
            return secure;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }
}
