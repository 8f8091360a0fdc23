package io.openmessaging.benchmark.worker.http;

import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import javax.net.ssl.SSLException;

/** Learns whether a URL leads to a worker of this build, and says what is there if not. Changes nothing. */
final class Handshake {
    private static final Duration LIMIT = Duration.ofSeconds(15);

    private Handshake() {}

    static void exchange(WorkerConnector dialer, URI url) throws IOException, InterruptedException {
        HttpResponse<byte[]> hello = get(dialer, url, Protocol.HELLO);
        if (hello.statusCode() == 404 && !mentions(hello, "stats port")) {
            throw mentions(get(dialer, url, "/counters-stats"), "messagesSent")
                    ? new BenchmarkException("it is an OMB worker, which cannot give numbered samples or"
                            + " clock readings; run Brokerlab's bin/benchmark-worker there")
                    : stranger(url);
        }
        byte[] body = WorkerConnector.bodyOf(hello);
        if (!mentions(hello, "\"version\"")) {
            throw stranger(url);
        }
        Protocol.Hello theirs = Wire.read(body, Protocol.Hello.class);
        if (!theirs.equals(Protocol.Hello.OURS)) {
            throw new BenchmarkException("it runs Brokerlab " + theirs + ", and this is " + Protocol.Hello.OURS
                    + "; install the same build on every host, and restart the worker");
        }
    }

    private static HttpResponse<byte[]> get(WorkerConnector dialer, URI url, String path)
            throws IOException, InterruptedException {
        return dialer.send(url.resolve(path), HttpRequest.newBuilder().timeout(LIMIT));
    }

    private static boolean mentions(HttpResponse<byte[]> response, String text) {
        return new String(response.body(), StandardCharsets.UTF_8).contains(text);
    }

    private static BenchmarkException stranger(URI url) {
        return new BenchmarkException("what answers at " + url + " is not a worker; check the port");
    }

    static String unreachable(URI url, IOException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof UnresolvedAddressException) {
                return "the name " + url.getHost() + " does not resolve; check its spelling";
            }
            if (cause instanceof SSLException && url.getScheme().equals("http")) {
                return "it did not prove that it has the token, so nothing was sent ("
                        + BenchmarkException.describe(cause)
                        + "); check the port, and start this build's worker with the same " + Token.VARIABLE
                        + ", or unset that here for a"
                        + " worker without one. List a worker with --tls-cert as https://";
            }
            if (cause instanceof SSLException) {
                return "TLS failed (" + BenchmarkException.describe(cause) + "); give --workers-ca the certificate that"
                        + " signed the worker's, or use http:// for a worker without --tls-cert";
            }
        }
        if (failure instanceof ConnectException || failure instanceof HttpTimeoutException) {
            return "nothing answers at " + url + "; start bin/benchmark-worker there, and open its port. Without "
                    + Token.VARIABLE + " it listens on loopback only";
        }
        return "no HTTP answer came from " + url + " (" + BenchmarkException.describe(failure) + "); check the port";
    }
}
