package io.openmessaging.benchmark.cli;

import com.beust.jcommander.Parameter;
import com.beust.jcommander.Parameters;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.probe.HostFacts;
import io.openmessaging.benchmark.report.terminal.Logging;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.worker.http.Access;
import io.openmessaging.benchmark.worker.http.Limits;
import io.openmessaging.benchmark.worker.http.Tls;
import io.openmessaging.benchmark.worker.http.Token;
import io.openmessaging.benchmark.worker.http.WorkerServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** {@code bin/benchmark-worker}: its flags, and the rule for who may reach it. */
@Parameters(separators = "=")
public final class WorkerCommand {
    private static final String LOG_FILE = "benchmark-worker.log";
    private static final int HIGHEST_PORT = 65_535;

    @Parameter(splitter = FlagParser.Unsplit.class)
    private List<String> strays = new ArrayList<>();

    @Parameter(
            names = {"-p", "--port"},
            placeholder = "PORT",
            description = "The control port; 0 takes a free one. Default: 8080.")
    private int port = 8080;

    @Parameter(
            names = {"-sp", "--stats-port"},
            placeholder = "PORT",
            description = "The Prometheus port; 0 takes a free one. Default: 8081.")
    private int statsPort = 8081;

    @Parameter(
            names = "--bind",
            placeholder = "ADDRESS",
            description = "Where both ports listen. Default: loopback; with a token or `--insecure`, everywhere.")
    private @Nullable String bind;

    @Parameter(names = "--insecure", description = "Listen beyond loopback with no token, as OMB does.")
    private boolean insecure;

    @Parameter(names = "--tls-cert", placeholder = "FILE", description = "Serve HTTPS with this PEM certificate chain.")
    private @Nullable String certificate;

    @Parameter(
            names = "--tls-key",
            placeholder = "FILE",
            description = "The certificate's key, as unencrypted PKCS #8 PEM.")
    private @Nullable String key;

    /** Serves until the JVM ends. Returns an exit status when there is nothing to serve. */
    public static int run(String... arguments) throws InterruptedException {
        Shell shell = new Shell(System.out, System.err, Path.of("").toAbsolutePath(), false);
        try {
            WorkerCommand command = new WorkerCommand();
            CommandLine.GeneralFlags general = new CommandLine.GeneralFlags();
            FlagParser parser = new FlagParser(command, general);
            parser.parse(List.of(arguments));
            if (!command.strays.isEmpty()) {
                throw new BadInputException("a worker takes only flags; --help lists them");
            }
            if (general.help || general.version) {
                shell.out().print(general.help ? usage(parser) : "Brokerlab " + HostFacts.version() + "\n");
            } else {
                command.serve(command.access(System.getenv(), shell.folder()), shell);
            }
            return ExitStatus.VALID.code();
        } catch (BenchmarkException e) {
            shell.error(BenchmarkException.describe(e));
            return (e instanceof BadInputException ? ExitStatus.BAD_INPUT : ExitStatus.BROKE).code();
        }
    }

    Access access(Map<String, String> environment, Path folder) {
        Token token = Token.of(Token.VARIABLE, environment.get(Token.VARIABLE)).orElse(null);
        Token metrics = Token.of(Token.METRICS_VARIABLE, environment.get(Token.METRICS_VARIABLE))
                .orElse(token == null ? null : Token.unknown(Token.METRICS_VARIABLE));
        if (token != null && metrics != null && metrics.sameAs(token)) {
            throw new BadInputException(Token.METRICS_VARIABLE + " equals " + Token.VARIABLE
                    + ", so a scraper could run code here; make another with: openssl rand -hex 32");
        }
        if (token != null && insecure) {
            throw new BadInputException("--insecure asks for no token, and " + Token.VARIABLE + " is set; keep one");
        }
        if (Math.min(port, statsPort) < 0 || Math.max(port, statsPort) > HIGHEST_PORT) {
            throw new BadInputException("--port and --stats-port take a number from 0 to " + HIGHEST_PORT);
        }
        boolean mayOpen = token != null || insecure;
        InetAddress address = address(mayOpen);
        if (!mayOpen && !address.isLoopbackAddress()) {
            throw new BadInputException("--bind " + bind + " would let anyone who reaches it run code here; set "
                    + Token.VARIABLE + ", or add --insecure");
        }
        return new Access(address, port, statsPort, token, metrics, tls(folder));
    }

    private InetAddress address(boolean mayOpen) {
        if (bind == null) {
            return mayOpen ? new InetSocketAddress(0).getAddress() : InetAddress.getLoopbackAddress();
        }
        try {
            return InetAddress.getByName(bind);
        } catch (UnknownHostException e) {
            throw new BadInputException(
                    "--bind " + bind + ": no such address; give one of this host's, such as 0.0.0.0");
        }
    }

    private @Nullable SSLContext tls(Path folder) {
        if (certificate != null && key != null) {
            return Tls.serving(folder.resolve(certificate), folder.resolve(key));
        }
        if (certificate != null || key != null) {
            throw new BadInputException("--tls-cert and --tls-key go together; give both");
        }
        return null;
    }

    private void serve(Access access, Shell shell) throws InterruptedException {
        Logging.start(shell.out(), false);
        WorkerServer server = new WorkerServer(access, Limits.DEFAULT, Clock.SYSTEM, Logging::hideSecretsOf);
        Runtime.getRuntime().addShutdownHook(new Thread(server::close, "shutdown"));
        try {
            Logging.toFile(shell.folder().resolve(LOG_FILE));
        } catch (BenchmarkException e) {
            shell.warning(BenchmarkException.describe(e));
        }
        if (access.address().isLoopbackAddress()) {
            shell.out()
                    .println("Only this host can reach this worker."
                            + (bind == null
                                    ? " To open it, set " + Token.VARIABLE + " here and on the coordinator."
                                    : ""));
        } else if (insecure) {
            shell.warning("--insecure: anyone who reaches this port can run code on this host");
        }
        String host = access.address().isAnyLocalAddress()
                ? "0.0.0.0"
                : access.address().getHostAddress();
        String base = (access.tls() == null ? "http://" : "https://") + (host.contains(":") ? "[" + host + "]" : host);
        shell.out()
                .println("Listening on " + base + ":" + server.port() + ", with metrics at " + base + ":"
                        + server.statsPort() + "/metrics");
        if (access.token() != null) {
            shell.out().println("The control port takes only TLS. Scraping takes " + Token.METRICS_VARIABLE + ".");
        }
        new CountDownLatch(1).await();
    }

    private static String usage(FlagParser parser) {
        return "Usage:\n  bin/benchmark-worker [flags]\n      Take load from a coordinator, or let it watch this host.\n"
                + parser.describeFlags()
                + "\n" + Token.VARIABLE + " holds the secret that coordinators must give, and " + Token.METRICS_VARIABLE
                + " that of scrapers.\nMore: docs/how-to/workers.md\n";
    }
}
