package io.openmessaging.benchmark.worker.http;

import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Every request to either port passes here: who may ask, how much they may send, and how a failure is told. */
final class RequestGuard extends Handler.Abstract {
    private static final Logger LOG = LoggerFactory.getLogger(WorkerServer.class);
    private static final Pattern LOCAL_NAME = Pattern.compile("(?i)localhost|[\\d.]+|\\[[\\da-f:.]+]");

    private final Access access;
    private final Limits limits;
    private final SlowClients slowClients;
    private final Map<String, Service> ports;

    /** What answers on one port. */
    interface Service {
        Routes.Reply serve(Routes.Call call) throws Exception;
    }

    /** The services are by their connectors' names. */
    RequestGuard(Access access, Limits limits, SlowClients slowClients, Map<String, Service> ports) {
        this.access = access;
        this.limits = limits;
        this.slowClients = slowClients;
        this.ports = ports;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        Connection connection = request.getConnectionMetaData().getConnection();
        Routes.Reply reply;
        try {
            admit(request);
            Routes.Call call = read(request);
            slowClients.excuse(connection);
            // Set-up can take minutes, during which the connection is rightly silent.
            request.addIdleTimeoutListener(timeout -> false);
            try {
                reply = Objects.requireNonNull(ports.get(
                                request.getConnectionMetaData().getConnector().getName()))
                        .serve(call);
            } finally {
                slowClients.time(connection);
            }
        } catch (Refusal e) {
            reply = failure(response, e.status(), e);
        } catch (Exception | LinkageError e) {
            LOG.warn("{} failed: {}", request.getHttpURI().getPath(), BenchmarkException.describe(e), e);
            reply = failure(response, 500, e);
        }
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, reply.type()).put("X-Content-Type-Options", "nosniff");
        response.write(true, ByteBuffer.wrap(reply.body()), callback);
        return true;
    }

    private void admit(Request request) {
        HttpFields headers = request.getHeaders();
        String site = headers.get("Sec-Fetch-Site");
        if (headers.contains(HttpHeader.ORIGIN) || (site != null && !site.equals("none"))) {
            throw new Refusal(403, "requests from web pages are refused");
        }
        Token token = access.token();
        if (token != null && !token.admits(headers.get(HttpHeader.AUTHORIZATION))) {
            throw new Refusal(401, "this worker needs its token; give " + Token.VARIABLE + " the same value as there");
        }
        // A page whose own name was pointed at loopback is of the same origin, and only that name gives it away.
        if (token == null
                && access.address().isLoopbackAddress()
                && !LOCAL_NAME.matcher(Request.getServerName(request)).matches()) {
            throw new Refusal(403, "a worker without a token answers only to localhost or to its IP address");
        }
    }

    private Routes.Call read(Request request) {
        if (request.getLength() > limits.bodyBytes()) {
            throw tooLarge();
        }
        try {
            byte[] body = Request.asInputStream(request).readNBytes(limits.bodyBytes() + 1);
            if (body.length > limits.bodyBytes()) {
                throw tooLarge();
            }
            return new Routes.Call(
                    request.getMethod(),
                    Request.getPathInContext(request),
                    request.getHeaders().get(Protocol.RUN_HEADER),
                    Request.getRemoteAddr(request),
                    body);
        } catch (IOException e) {
            throw new Refusal(408, "the request did not arrive whole and in time");
        }
    }

    private Refusal tooLarge() {
        return new Refusal(
                413, "a request may hold " + limits.bodyBytes() + " bytes at most; use fewer or smaller payloads");
    }

    private static Routes.Reply failure(Response response, int status, Throwable cause) {
        response.setStatus(status);
        if (status == 401) {
            response.getHeaders().put(HttpHeader.WWW_AUTHENTICATE, "Bearer");
        }
        return Routes.Reply.text((BenchmarkException.describe(cause) + "\n").getBytes(StandardCharsets.UTF_8));
    }
}
