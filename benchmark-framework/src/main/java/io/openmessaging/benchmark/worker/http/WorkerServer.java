package io.openmessaging.benchmark.worker.http;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.worker.LocalWorker;
import io.openmessaging.benchmark.worker.Worker;
import io.openmessaging.benchmark.worker.omb.OmbRoutes;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.server.DetectorConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A worker that coordinators reach over HTTP: its control port, and its stats port for Prometheus. */
public final class WorkerServer implements AutoCloseable {
    private static final int SPARE_THREADS = 16;

    private final Server server;
    private final ServerConnector control;
    private final ServerConnector stats;
    private final WorkerLeases tenancy;

    /**
     * Listens at once.
     *
     * @param driverFiles sees each driver file before it is used, to keep its secrets out of the log
     */
    public WorkerServer(Access access, Limits limits, Clock clock, Consumer<Settings> driverFiles) {
        this(access, limits, clock, driverFiles, observer -> new LocalWorker("worker", clock, observer));
    }

    /** Each run gets a new station, which shows its intervals to the given observer. */
    WorkerServer(
            Access access,
            Limits limits,
            Clock clock,
            Consumer<Settings> driverFiles,
            Function<Consumer<Metrics>, Worker> stations) {
        QueuedThreadPool threads = new QueuedThreadPool(limits.connections() + SPARE_THREADS, 4);
        threads.setName("http");
        threads.setDaemon(true);
        threads.setStopTimeout(200);
        server = new Server(threads);
        SlowClients slowClients =
                new SlowClients(server.getScheduler(), limits.idle().multipliedBy(2));
        SSLContext controlTls =
                access.tls() == null && access.token() != null ? TokenTls.serving(access.token()) : access.tls();
        control = listen("--port", access.address(), access.port(), controlTls, limits, slowClients);
        try {
            stats = listen("--stats-port", access.address(), access.statsPort(), access.tls(), limits, slowClients);
        } catch (BadInputException e) {
            control.close();
            throw e;
        }
        PrometheusStats exposition = new PrometheusStats(clock);
        tenancy = new WorkerLeases(
                limits, () -> stations.apply(exposition::add), new OmbRoutes(clock, exposition::add, driverFiles));
        Routes routes = new Routes(tenancy, clock, driverFiles);
        server.setHandler(new RequestGuard(
                access,
                slowClients,
                Map.of(
                        control.getName(),
                        new RequestGuard.Port(routes::serve, access.token(), controlTls != null, limits.bodyBytes()),
                        stats.getName(),
                        new RequestGuard.Port(exposition::serve, access.metricsToken(), access.tls() != null, 0))));
        server.setErrorHandler(RequestGuard::handleError);
        server.addBean(new NetworkConnectionLimit(limits.connections(), server));
        try {
            server.start();
        } catch (Exception e) {
            close();
            throw new BenchmarkException("the worker did not start: " + BenchmarkException.describe(e), e);
        }
    }

    public int port() {
        return control.getLocalPort();
    }

    public int statsPort() {
        return stats.getLocalPort();
    }

    private ServerConnector listen(
            String flag,
            InetAddress address,
            int port,
            @Nullable SSLContext tls,
            Limits limits,
            SlowClients slowClients) {
        HttpConfiguration configuration = new HttpConfiguration();
        configuration.setSendServerVersion(false);
        // The coordinator judges the certificate.
        configuration.addCustomizer(new SecureRequestCustomizer(false));
        HttpConnectionFactory http = new HttpConnectionFactory(configuration);
        http.addEventListener(slowClients);
        ServerConnector connector = new ServerConnector(server, 1, 1, http);
        if (tls != null) {
            SslContextFactory.Server factory = new SslContextFactory.Server();
            factory.setSslContext(tls);
            // Plain text gets as far as the guard, which refuses it in words.
            connector.addFirstConnectionFactory(
                    new DetectorConnectionFactory(new SslConnectionFactory(factory, http.getProtocol())));
        }
        connector.setName(flag);
        connector.setHost(address.getHostAddress());
        connector.setPort(port);
        connector.setIdleTimeout(limits.idle().toMillis());
        connector.setAcceptQueueSize(limits.connections());
        try {
            connector.open();
        } catch (IOException e) {
            throw new BadInputException(
                    "cannot listen (" + BenchmarkException.describe(e) + "); choose another " + flag + " or --bind");
        }
        server.addConnector(connector);
        return connector;
    }

    /** Stops listening, then stops any load. */
    @Override
    public void close() {
        try {
            server.stop();
        } catch (Exception e) {
            LoggerFactory.getLogger(WorkerServer.class).warn("The ports did not close cleanly", e);
        }
        tenancy.close();
    }
}
