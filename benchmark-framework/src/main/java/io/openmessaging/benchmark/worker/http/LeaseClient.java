package io.openmessaging.benchmark.worker.http;

import io.openmessaging.benchmark.load.Daemons;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.text.Quantities;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The coordinator's end of one lease. It keeps the lease alive, repeats a call whose connection broke, and once the
 * worker is lost fails every call at once, those under way too.
 */
final class LeaseClient {
    private static final int BEATS_PER_LIMIT = 10;
    private static final int ATTEMPTS = 3;
    private static final byte[] NOTHING = {};

    /** A worker may have to wait out a dead coordinator, and then close its clients. */
    private static final Duration CLAIM_LIMIT = Duration.ofSeconds(55);

    private static final Duration RELEASE_LIMIT = Duration.ofSeconds(3);

    private final WorkerConnector dialer;
    private final URI url;
    private final String run = UUID.randomUUID().toString();
    private final Set<Thread> callers = new HashSet<>();
    private volatile long answeredCallNanos = System.nanoTime();
    private volatile int bodyBytes;
    private volatile @Nullable String lostBecause;
    private volatile @Nullable Thread heart;

    LeaseClient(WorkerConnector dialer, URI url) {
        this.dialer = dialer;
        this.url = url;
    }

    void open() throws InterruptedException {
        Protocol.Grant grant = Wire.read(call(Protocol.CLAIM, NOTHING, CLAIM_LIMIT), Protocol.Grant.class);
        bodyBytes = grant.bodyBytes();
        Thread beating = Daemons.named("heartbeat").newThread(() -> beat(grant.silence()));
        heart = beating;
        beating.start();
    }

    /** The worker ignores this unless the lease is this line's. */
    void close() throws InterruptedException {
        try {
            call(Protocol.RELEASE, NOTHING, RELEASE_LIMIT);
        } catch (BenchmarkException e) {
            // Its watchdog frees a worker that did not hear this.
            LoggerFactory.getLogger(LeaseClient.class).info("{} was not released: {}", url, e.getMessage());
        } finally {
            lose("the run is over");
            Optional.ofNullable(heart).ifPresent(Thread::interrupt);
        }
    }

    boolean lost() {
        return lostBecause != null;
    }

    byte[] call(String route) throws InterruptedException {
        return call(route, NOTHING, null);
    }

    /** Without a limit, it waits for as long as the worker answers heartbeats. */
    byte[] call(String route, byte[] body, @Nullable Duration limit) throws InterruptedException {
        if (body.length > bodyBytes) {
            // The worker would hang up on the upload, and its reason would be lost.
            throw Refusal.tooLarge(bodyBytes);
        }
        enter();
        try {
            long sentAt = System.nanoTime();
            byte[] reply = send(route, body, limit);
            answeredCallNanos = sentAt;
            return reply;
        } catch (Refusal e) {
            if (e.status() == Protocol.RUN_IS_OVER) {
                lose(BenchmarkException.describe(e));
            }
            throw e;
        } catch (IOException e) {
            lose(
                    e instanceof HttpTimeoutException && limit != null
                            ? "it has not answered for " + Quantities.format(limit) + "; its host hangs or is cut off"
                            : "the connection to it was lost; see whether it still runs, and its benchmark-worker.log");
            throw new BenchmarkException(Objects.requireNonNull(lostBecause), e);
        } catch (InterruptedException e) {
            throwIfLost();
            throw e;
        } finally {
            leave();
        }
    }

    private byte[] send(String route, byte[] body, @Nullable Duration limit) throws IOException, InterruptedException {
        for (int attempt = 1; ; attempt++) {
            HttpRequest.Builder request = HttpRequest.newBuilder()
                    .header(Protocol.RUN_HEADER, run)
                    .POST(
                            body.length == 0
                                    ? HttpRequest.BodyPublishers.noBody()
                                    : HttpRequest.BodyPublishers.ofByteArray(body));
            try {
                return WorkerConnector.bodyOf(dialer.send(
                        url.resolve(Protocol.PREFIX + route), limit == null ? request : request.timeout(limit)));
            } catch (IOException e) {
                boolean timeIsUp =
                        e instanceof HttpTimeoutException && !(e instanceof java.net.http.HttpConnectTimeoutException);
                if (timeIsUp || attempt == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    /** While samples are read, they do the heartbeat's job. */
    private void beat(Duration silence) {
        long period = silence.toNanos() / BEATS_PER_LIMIT;
        try {
            while (!lost()) {
                TimeUnit.NANOSECONDS.sleep(period / 2);
                if (System.nanoTime() - answeredCallNanos > period + period / 4) {
                    call(Protocol.HEARTBEAT, NOTHING, silence);
                }
            }
        } catch (InterruptedException | BenchmarkException e) {
            lose(BenchmarkException.describe(e));
        }
    }

    private synchronized void enter() {
        throwIfLost();
        callers.add(Thread.currentThread());
    }

    private synchronized void leave() {
        if (!callers.remove(Thread.currentThread())) {
            // The interrupt was this line's own.
            Thread.interrupted();
        }
    }

    private synchronized void lose(String cause) {
        if (lostBecause == null) {
            lostBecause = cause;
            callers.forEach(Thread::interrupt);
            callers.clear();
        }
    }

    private void throwIfLost() {
        String cause = lostBecause;
        if (cause != null) {
            throw new BenchmarkException(cause);
        }
    }
}
