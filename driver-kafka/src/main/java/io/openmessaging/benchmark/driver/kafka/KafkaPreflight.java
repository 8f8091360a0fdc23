package io.openmessaging.benchmark.driver.kafka;

import io.openmessaging.benchmark.driver.kafka.bounded.Background;
import io.openmessaging.benchmark.driver.kafka.cluster.ClusterView;
import io.openmessaging.benchmark.driver.kafka.cluster.ConnectionCheck;
import io.openmessaging.benchmark.driver.kafka.jmx.FlushPolicy;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.CreateTopicsResult;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnsupportedVersionException;

/** Asks a cluster whether it can take a run. Changes nothing, and stops at the first failure. */
public final class KafkaPreflight {
    private static final Duration CALL_LIMIT = Timeouts.scaled(Duration.ofSeconds(6));
    private static final Duration LIMIT = Timeouts.scaled(Duration.ofSeconds(10));

    private final KafkaDriverFile file;
    private final Demand demand;
    private final List<Check> checks = new CopyOnWriteArrayList<>();

    private KafkaPreflight(KafkaDriverFile file, Demand demand) {
        this.file = file;
        this.demand = demand;
    }

    public static List<Check> run(Settings file, Demand demand) {
        KafkaPreflight preflight = new KafkaPreflight(new KafkaDriverFile(file), demand);
        Thread worker = Background.daemon("kafka-preflight", preflight::checkAll);
        worker.start();
        boolean ended = Background.awaitEnd(worker, LIMIT);
        List<Check> checks = new ArrayList<>(preflight.checks);
        if (!ended) {
            String late = "the cluster did not answer every question within " + Quantities.format(LIMIT)
                    + "; check its health, or on a starved host raise BENCHMARK_TIMEOUT_FACTOR, and the network";
            boolean connected = checks.stream().anyMatch(check -> check.verdict() == Check.Verdict.PASS);
            checks.add(connected ? Check.unknown("preflight", late) : Check.fail("connection", late));
        }
        return checks;
    }

    private void checkAll() {
        Map<String, String> admin = file.adminProperties();
        Map<String, Map<String, String>> others = new LinkedHashMap<>();
        others.put(KafkaDriverFile.PRODUCER, file.producerProperties());
        others.put(KafkaDriverFile.CONSUMER, file.consumerProperties("preflight"));
        try {
            check(admin, checks::add, true);
            for (Map.Entry<String, Map<String, String>> block : others.entrySet()) {
                boolean failed = checks.stream().anyMatch(check -> check.verdict() == Check.Verdict.FAIL);
                if (!failed && !route(block.getValue()).equals(route(admin))) {
                    check(
                            block.getValue(),
                            found -> checks.add(found.saying(block.getKey() + ": " + found.detail())),
                            false);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            checks.add(Check.fail("connection", BenchmarkException.describe(e)));
        }
    }

    /** The properties that decide where a client connects, and as whom. */
    private static Map<String, String> route(Map<String, String> properties) {
        Map<String, String> route = new HashMap<>(properties);
        route.keySet()
                .removeIf(name ->
                        !name.equals(KafkaDriverFile.BOOTSTRAP_SERVERS) && !KafkaDriverFile.isSecurityProperty(name));
        return route;
    }

    private void check(Map<String, String> properties, Consumer<Check> findings, boolean withTopics)
            throws InterruptedException {
        ConnectionCheck connection = new ConnectionCheck(properties, findings);
        if (!connection.knock()) {
            return;
        }
        Admin admin = KafkaClients.admin(properties, CALL_LIMIT);
        try {
            OptionalInt brokers = connection.describe(admin);
            if (withTopics && demand.topics() > 0 && brokers.isPresent() && checkReplication(brokers.getAsInt())) {
                checkTopic(admin);
                checkFlusher(admin);
            }
        } finally {
            KafkaClients.close(admin);
        }
    }

    /** With no count or no factor, the trial of a topic settles it. */
    private boolean checkReplication(int brokers) {
        int replicas = file.replicationFactor().orElse((short) 0);
        if (brokers == 0 || replicas == 0) {
            return true;
        }
        String found = "replicationFactor is " + replicas + " and the cluster has " + brokers
                + (brokers == 1 ? " broker" : " brokers");
        checks.add(
                replicas <= brokers
                        ? Check.pass("replication", found)
                        : Check.fail(
                                "replication",
                                found + "; add brokers, or use --set driver.replicationFactor=" + brokers));
        return replicas <= brokers;
    }

    private void checkTopic(Admin admin) throws InterruptedException {
        String name = file.topicPrefix() + "-preflight-" + UUID.randomUUID();
        NewTopic topic = TopicAdmin.newTopic(file, name, Math.max(1, demand.partitionsPerTopic()));
        CreateTopicsResult trial = admin.createTopics(List.of(topic), new CreateTopicsOptions().validateOnly(true));
        try {
            trial.all().get();
        } catch (ExecutionException e) {
            String cause = BenchmarkException.describe(e);
            if (e.getCause() instanceof UnsupportedVersionException || e.getCause() instanceof RetriableException) {
                checks.add(
                        Check.unknown("topic", "the cluster did not judge the topic (" + cause + "); a run will show"));
            } else {
                String fix = e.getCause() instanceof AuthorizationException
                        ? "allow this user to create topics that start with " + file.topicPrefix()
                        : e.getCause() instanceof InvalidReplicationFactorException
                                ? "change replicationFactor"
                                : "check topicConfig";
                checks.add(Check.fail("topic", "the cluster refuses the topic (" + cause + "); " + fix));
            }
            return;
        }
        checks.add(Check.pass(
                "topic",
                "the cluster accepts a topic with these settings and " + topic.numPartitions()
                        + (topic.numPartitions() == 1 ? " partition" : " partitions")));
        checks.add(messageSize(maxMessageBytes(trial, name)));
    }

    private void checkFlusher(Admin admin) {
        FlushPolicy policy = FlushPolicy.of(file.topicConfig());
        if (policy.needsScheduler()) {
            checks.add(policy.schedulerProblem(ClusterView.of(admin, List.of()).flusherMillis())
                    .map(problem -> Check.warn("flush-interval", problem))
                    .orElse(Check.pass(
                            "flush-interval",
                            "the brokers' " + FlushPolicy.SCHEDULER + " is short enough for " + policy)));
        }
    }

    private static Optional<Long> maxMessageBytes(CreateTopicsResult trial, String topic) throws InterruptedException {
        try {
            return KafkaDriverFile.number(
                    KafkaClients.values(trial.config(topic).get()).get("max.message.bytes"));
        } catch (ExecutionException e) {
            return Optional.empty();
        }
    }

    private Check messageSize(Optional<Long> limit) {
        String name = "message-size";
        if (limit.isEmpty()) {
            return Check.unknown(
                    name,
                    "the cluster does not tell its max.message.bytes; the right to describe topic configs would settle it");
        }
        String message = "a message of " + demand.messageSize() + " bytes ";
        if (!KafkaValidation.exceeds(demand, limit.get())) {
            return Check.pass(name, message + "fits the cluster's max.message.bytes of " + limit.get());
        }
        String found = message + "and its framing exceed the cluster's max.message.bytes of " + limit.get();
        String fix = "; add --set driver.topicConfig.max.message.bytes=" + (demand.messageSize() + 1024L);
        return KafkaValidation.compresses(file)
                ? Check.warn(name, found + " unless they compress" + fix)
                : Check.fail(name, found + fix);
    }
}
