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
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Every request to either port passes here: who may ask, how much they may send, and how a failure is told. */
final class RequestGuard extends Handler.Abstract {
    private static final Logger LOG = LoggerFactory.getLogger(WorkerServer.class);
    private static final Pattern LOCAL_NAME = Pattern.compile("(?i)localhost|[\\d.]+|\\[[\\da-f:.]+]");

    private final Access access;
    private final SlowClients slowClients;
    private final Map<String, Port> ports;

    /** What answers on one port. */
    interface Service {
        Routes.Reply serve(Routes.Call call) throws Exception;
    }

    /** The rules of one port. */
    record Port(Service service, @Nullable Token token, boolean tls, int bodyBytes) {}

    /** The ports are by their connectors' names. */
    RequestGuard(Access access, SlowClients slowClients, Map<String, Port> ports) {
        this.access = access;
        this.slowClients = slowClients;
        this.ports = ports;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        Connection connection = request.getConnectionMetaData().getConnection();
        Port port = Objects.requireNonNull(
                ports.get(request.getConnectionMetaData().getConnector().getName()));
        Routes.Reply reply;
        try {
            admit(request, port);
            Routes.Call call = read(request, port.bodyBytes());
            slowClients.excuse(connection);
            // Set-up can take minutes, during which the connection is rightly silent.
            request.addIdleTimeoutListener(timeout -> false);
            try {
                reply = port.service().serve(call);
            } finally {
                slowClients.time(connection);
            }
        } catch (Refusal e) {
            reply = failure(response, e.status(), e);
        } catch (Exception | LinkageError e) {
            LOG.warn("{} failed: {}", request.getHttpURI().getPath(), BenchmarkException.describe(e), e);
            reply = failure(response, 500, e);
        }
        return send(reply, response, callback);
    }

    /** For what Jetty refuses by itself, which it would tell in HTML. */
    static boolean handleError(Request request, Response response, Callback callback) {
        String text = HttpStatus.getMessage(response.getStatus()) + "\n";
        return send(Routes.Reply.text(text.getBytes(StandardCharsets.UTF_8)), response, callback);
    }

    private static boolean send(Routes.Reply reply, Response response, Callback callback) {
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, reply.type()).put("X-Content-Type-Options", "nosniff");
        response.write(true, ByteBuffer.wrap(reply.body()), callback);
        return true;
    }

    private void admit(Request request, Port port) {
        HttpFields headers = request.getHeaders();
        String site = headers.get("Sec-Fetch-Site");
        if (headers.contains(HttpHeader.ORIGIN) || (site != null && !site.equals("none"))) {
            throw new Refusal(403, "requests from web pages are refused");
        }
        if (port.tls() && !request.getConnectionMetaData().isSecure()) {
            throw new Refusal(
                    401,
                    access.tls() != null
                            ? "this worker has --tls-cert; list it as https://"
                            : "this worker has a token, and takes no plain text; give the coordinator the same "
                                    + Token.VARIABLE + ". OMB's coordinator needs a worker with --insecure");
        }
        Token token = port.token();
        if (token != null && !token.admits(headers.get(HttpHeader.AUTHORIZATION))) {
            throw new Refusal(401, "this port needs the token that the worker was given in " + token.variable());
        }
        // A page whose own name was pointed at loopback is of the same origin, and only that name gives it away.
        if (token == null
                && access.address().isLoopbackAddress()
                && !LOCAL_NAME.matcher(Request.getServerName(request)).matches()) {
            throw new Refusal(403, "a worker without a token answers only to localhost or to its IP address");
        }
    }

    private static Routes.Call read(Request request, int limitBytes) {
        if (request.getLength() > limitBytes) {
            throw Refusal.tooLarge(limitBytes);
        }
        try {
            byte[] body = Request.asInputStream(request).readNBytes(limitBytes + 1);
            if (body.length > limitBytes) {
                throw Refusal.tooLarge(limitBytes);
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

    private static Routes.Reply failure(Response response, int status, Throwable cause) {
        response.setStatus(status);
        if (status == 401) {
            response.getHeaders().put(HttpHeader.WWW_AUTHENTICATE, "Bearer");
        }
        return Routes.Reply.text((BenchmarkException.describe(cause) + "\n").getBytes(StandardCharsets.UTF_8));
    }
}
