package io.openmessaging.benchmark.driver.kafka.cluster;

import io.openmessaging.benchmark.driver.kafka.KafkaClients;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.TopicAdmin;
import io.openmessaging.benchmark.driver.kafka.login.LoginFailures;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Timeouts;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterResult;

/** Finds out whether one client's properties reach a cluster and all its brokers, and if not, why. */
public final class ConnectionCheck {
    private static final String CONNECTION = "connection";
    private static final String LISTENERS = "listeners";
    private static final Duration HANDSHAKE_TIME = Timeouts.scaled(Duration.ofMillis(1500));

    private final Consumer<Check> findings;
    private final Map<String, String> properties;
    private final String servers;
    private final String protocol;
    private Optional<BrokerAddress> reached = Optional.empty();

    public ConnectionCheck(Map<String, String> properties, Consumer<Check> findings) {
        this.findings = findings;
        this.properties = properties;
        servers = properties.getOrDefault(KafkaDriverFile.BOOTSTRAP_SERVERS, "");
        protocol = properties.getOrDefault("security.protocol", "PLAINTEXT").toUpperCase(Locale.ROOT);
    }

    /** What plain sockets can tell, before a client is made. Returns whether to go on. */
    public boolean knock() throws InterruptedException {
        return knock("start Kafka there, name your cluster with --bootstrap-servers, or add --embedded");
    }

    /** With the fix to name when nothing listens. */
    public boolean knock(String fix) throws InterruptedException {
        if (KafkaDriverFile.isProvided(servers)) {
            return true;
        }
        List<String> addresses = Arrays.stream(servers.split(","))
                .filter(address -> !address.isBlank())
                .toList();
        List<BrokerAddress> listeners = addresses.stream()
                .flatMap(address -> BrokerAddress.parse(address).stream())
                .toList();
        if (listeners.isEmpty() || listeners.size() < addresses.size()) {
            return fail(
                    CONNECTION,
                    (addresses.isEmpty() ? "there is no bootstrap.servers" : "bootstrap.servers is '" + servers + "'")
                            + "; give host:port, with commas between several, in commonConfig or with --bootstrap-servers");
        }
        Map<BrokerAddress, String> dead = BrokerAddress.unreachable(listeners);
        reached = listeners.stream()
                .filter(listener -> !dead.containsKey(listener))
                .findFirst();
        if (reached.isEmpty()) {
            return fail(CONNECTION, "cannot connect to " + list(dead) + "; " + fix);
        }
        return !protocol.endsWith("PLAINTEXT") || agrees(reached.get());
    }

    private boolean agrees(BrokerAddress listener) throws InterruptedException {
        BrokerAddress.Answer answer = listener.ask();
        boolean sasl = protocol.startsWith("SASL");
        return switch (answer.speaks()) {
            case TLS -> mismatch(listener + " expects TLS", sasl ? "SASL_SSL" : "SSL or SASL_SSL");
            case SASL ->
                sasl
                        || mismatch(
                                listener + " expects a SASL log-in",
                                "SASL_PLAINTEXT, with sasl.mechanism and sasl.jaas.config");
            case PLAINTEXT ->
                sasl ? mismatch(listener + " takes no SASL log-in", "PLAINTEXT") : reachable(answer.advertised());
            case NOTHING ->
                fail(
                        CONNECTION,
                        listener
                                + " takes connections but does not answer; check that it is a Kafka broker, and not a stalled one");
            case SOMETHING_ELSE ->
                fail(
                        CONNECTION,
                        listener
                                + " does not answer as a plain-text Kafka broker; check the port, or set security.protocol if it expects TLS");
        };
    }

    /** Returns the number of brokers: 0 if the cluster does not tell, and empty after a failure. */
    public OptionalInt describe(Admin admin) throws InterruptedException {
        DescribeClusterResult cluster = admin.describeCluster();
        if (protocol.endsWith("SSL") && isLate(cluster.nodes()) && speaksPlainText()) {
            mismatch(servers + " does not speak TLS", "PLAINTEXT or SASL_PLAINTEXT");
            return OptionalInt.empty();
        }
        try {
            List<BrokerAddress> brokers = cluster.nodes().get().stream()
                    .map(node -> new BrokerAddress(node.host(), node.port()))
                    .toList();
            findings.accept(Check.pass(
                    CONNECTION,
                    "cluster " + cluster.clusterId().get() + " answers at " + servers + " over " + protocol));
            if (!reachable(brokers)) {
                return OptionalInt.empty();
            }
            findings.accept(Check.pass(LISTENERS, "this host reaches every broker: " + TopicAdmin.some(brokers)));
            return OptionalInt.of(brokers.size());
        } catch (ExecutionException e) {
            if (KafkaClients.isRefusal(e)) {
                findings.accept(Check.unknown(
                        LISTENERS,
                        servers + " answers but does not list its brokers (" + BenchmarkException.describe(e)
                                + "); the right to describe the cluster would settle it"));
                return OptionalInt.of(0);
            }
            fail(CONNECTION, diagnose(e));
            return OptionalInt.empty();
        }
    }

    /** A plain-text listener hangs up on each handshake, and the client tries again until its time is over. */
    private static boolean isLate(Future<?> answer) throws InterruptedException {
        try {
            answer.get(HANDSHAKE_TIME.toMillis(), TimeUnit.MILLISECONDS);
            return false;
        } catch (ExecutionException | TimeoutException e) {
            return e instanceof TimeoutException;
        }
    }

    /** Asked only on suspicion, since a TLS listener logs the question as a failed log-in. */
    private boolean speaksPlainText() {
        return reached.map(BrokerAddress::ask)
                .map(BrokerAddress.Answer::speaks)
                .filter(speaks -> speaks == BrokerAddress.Speaks.PLAINTEXT || speaks == BrokerAddress.Speaks.SASL)
                .isPresent();
    }

    private String diagnose(ExecutionException failure) {
        return new LoginFailures(failure, properties)
                .atConnection(servers)
                .orElse(servers + " takes connections, but no request completed ("
                        + BenchmarkException.describe(failure)
                        + "); check that this host reaches the brokers' advertised.listeners"
                        + (protocol.equals("SSL") ? ", and whether security.protocol should be SASL_SSL" : ""));
    }

    private boolean reachable(List<BrokerAddress> advertised) throws InterruptedException {
        Map<BrokerAddress, String> dead = BrokerAddress.unreachable(advertised);
        return dead.isEmpty()
                || fail(
                        LISTENERS,
                        servers + " answers, but this host cannot connect to what the brokers advertise: " + list(dead)
                                + "; set advertised.listeners on the brokers to addresses that clients reach");
    }

    private boolean mismatch(String found, String fix) {
        return fail(CONNECTION, found + ", but security.protocol is " + protocol + "; set it to " + fix);
    }

    private boolean fail(String name, String detail) {
        findings.accept(Check.fail(name, detail));
        return false;
    }

    static String list(Map<BrokerAddress, String> dead) {
        return TopicAdmin.some(dead.entrySet().stream()
                .map(entry -> entry.getKey() + " (" + entry.getValue() + ")")
                .toList());
    }
}
