package io.openmessaging.benchmark.worker.http;

import java.net.InetAddress;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * Where a worker listens, and whom it lets in.
 *
 * @param port 0 for any free one; the stats port likewise
 */
public record Access(
        InetAddress address,
        int port,
        int statsPort,
        @Nullable Token token,
        @Nullable SSLContext tls) {}
