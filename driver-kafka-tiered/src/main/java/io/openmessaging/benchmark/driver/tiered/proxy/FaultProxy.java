package io.openmessaging.benchmark.driver.tiered.proxy;

import io.openmessaging.benchmark.text.Quantities;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Relays connections to a store, with two threads for each. The three faults switch on and off independently. */
public final class FaultProxy implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(FaultProxy.class);
    private static final int BUFFER_BYTES = 128 * 1024;
    private static final int BACKLOG = 1024;
    private static final String SLOW_DOWN =
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?><Error><Code>SlowDown</Code><Message>Injected by the fault proxy</Message></Error>";

    private final ServerSocket listener = new ServerSocket();
    private final Upstream upstream;
    private final Set<Socket> clients = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final LongAdder requests = new LongAdder();
    private final LongAdder refused = new LongAdder();
    private final LongAdder delayed = new LongAdder();
    private final LongAdder turnedAway = new LongAdder();
    private final LongAdder bytesFromStore = new LongAdder();
    private volatile boolean outage;
    private volatile double errorRatio;
    private volatile Duration delay = Duration.ZERO;

    /** Port 0 takes a free one. */
    public FaultProxy(InetSocketAddress address, Upstream upstream) throws IOException {
        this.upstream = upstream;
        try {
            listener.bind(address, BACKLOG);
        } catch (IOException e) {
            listener.close();
            throw e;
        }
        threads.execute(this::accept);
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** While it lasts, open connections and new ones are reset. */
    public void outage(boolean on) {
        outage = on;
        if (on) {
            clients.forEach(FaultProxy::reset);
        }
    }

    /** This share of requests, from 0 to 1, gets 503 SlowDown and never reaches the store. */
    public void errors(double ratio) {
        errorRatio = ratio;
    }

    /** Each request waits this long before it goes on to the store. */
    public void latency(Duration added) {
        delay = added;
    }

    /** The faults in force, and counts since the start. */
    public Map<String, String> status() {
        return new TreeMap<>(Map.of(
                "outage",
                String.valueOf(outage),
                "errorRatio",
                String.valueOf(errorRatio),
                "delay",
                Quantities.format(delay),
                "requests",
                requests.toString(),
                "refused",
                refused.toString(),
                "delayed",
                delayed.toString(),
                "turnedAway",
                turnedAway.toString(),
                "bytesFromStore",
                bytesFromStore.toString()));
    }

    private void accept() {
        while (!listener.isClosed()) {
            try {
                Socket client = listener.accept();
                // Added first, so that an outage that begins right now still finds it.
                clients.add(client);
                threads.execute(() -> serve(client));
            } catch (IOException | java.util.concurrent.RejectedExecutionException e) {
                LOG.debug("No connection was accepted", e);
                LockSupport.parkNanos(10_000_000);
            }
        }
    }

    private void serve(Socket client) {
        try (client) {
            if (outage || listener.isClosed()) {
                turnedAway.increment();
                reset(client);
                return;
            }
            client.setTcpNoDelay(true);
            try (Socket store = upstream.connect()) {
                threads.execute(() -> relayReplies(store, client));
                relayRequests(client, store.getOutputStream());
            }
        } catch (IOException e) {
            LOG.debug("A connection ended", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            clients.remove(client);
        }
    }

    /** S3 clients send a request only after the last reply, so a reply written here cannot cut into the store's. */
    private void relayRequests(Socket client, OutputStream store) throws IOException, InterruptedException {
        InputStream in = new BufferedInputStream(client.getInputStream());
        byte[] buffer = new byte[BUFFER_BYTES];
        while (true) {
            RequestHead request = RequestHead.read(in);
            requests.increment();
            if (!delay.isZero()) {
                delayed.increment();
                TimeUnit.NANOSECONDS.sleep(delay.toNanos());
            }
            if (ThreadLocalRandom.current().nextDouble() >= errorRatio) {
                request.writeTo(store);
                request.copyBody(in, store, buffer);
                continue;
            }
            refused.increment();
            OutputStream reply = client.getOutputStream();
            if (request.expectsContinue()) {
                // Taking the body leaves no doubt about where the next request starts.
                reply.write("HTTP/1.1 100 Continue\r\n\r\n".getBytes(StandardCharsets.US_ASCII));
            }
            request.copyBody(in, OutputStream.nullOutputStream(), buffer);
            reply.write(("HTTP/1.1 503 Slow Down\r\nContent-Type: application/xml\r\nContent-Length: "
                            + SLOW_DOWN.length() + "\r\n\r\n" + (request.isHead() ? "" : SLOW_DOWN))
                    .getBytes(StandardCharsets.US_ASCII));
        }
    }

    private void relayReplies(Socket store, Socket client) {
        byte[] buffer = new byte[BUFFER_BYTES];
        try (client) {
            InputStream in = store.getInputStream();
            OutputStream out = client.getOutputStream();
            for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                bytesFromStore.add(read);
                out.write(buffer, 0, read);
            }
        } catch (IOException e) {
            LOG.debug("A connection to the store ended", e);
        }
    }

    private static void reset(Socket client) {
        try (client) {
            client.setSoLinger(true, 0);
        } catch (IOException e) {
            LOG.debug("The connection was already closed", e);
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        clients.forEach(FaultProxy::reset);
        threads.shutdownNow();
    }
}
