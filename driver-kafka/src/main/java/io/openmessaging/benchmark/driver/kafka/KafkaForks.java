package io.openmessaging.benchmark.driver.kafka;

import static io.openmessaging.benchmark.spi.fork.ForkKey.ignored;
import static io.openmessaging.benchmark.spi.fork.ForkKey.lacking;

import io.openmessaging.benchmark.spi.fork.ForkKey;
import io.openmessaging.benchmark.spi.fork.ForkedDriver;
import java.util.List;

/** The keys and class names that OMB's forks use in a Kafka driver's file. */
public final class KafkaForks implements ForkedDriver {
    @Override
    public String driverClass() {
        return KafkaBenchmarkDriver.class.getName();
    }

    @Override
    public List<ForkKey<ForkKey.Edit>> classes() {
        return List.of(
                new ForkKey<>(
                        "redpanda.RedpandaBenchmarkDriver",
                        "Redpanda",
                        "Commits offsets every 5 s",
                        KafkaForks::commitSeldom),
                new ForkKey<>(
                        "redpanda.swarm.RedpandaBenchmarkDriver",
                        "Redpanda",
                        "The same, with a warning: workers share the groups",
                        edit -> {
                            edit.warn(
                                    "the swarm driver gives each worker a group of its own; here subscriptionsPerTopic sets the groups");
                            commitSeldom(edit);
                        }),
                new ForkKey<>(
                        "redpanda.tx.RedpandaBenchmarkDriver",
                        "Redpanda",
                        "The same, and needs `requestsPerTransaction`",
                        edit -> {
                            if (edit.numberOf("requestsPerTransaction", 0) < 1) {
                                throw new IllegalArgumentException(
                                        "this class needs requestsPerTransaction: 1 or more");
                            }
                            commitSeldom(edit);
                        }),
                new ForkKey<>("gateway.KafkaBenchmarkDriver", "Conduktor", "Nothing more", edit -> {}));
    }

    @Override
    public List<ForkKey<ForkKey.Edit>> keys() {
        return List.of(
                new ForkKey<>("useTransactions", "DataStax", "`requestsPerTransaction`, from `batchSize`", edit -> {
                    if (edit.isOn()) {
                        edit.rename("requestsPerTransaction", edit.numberOf("batchSize", 1));
                        edit.remove("batchSize");
                    }
                }),
                lacking(
                        "maxConcurrentTransactions",
                        "DataStax",
                        edit -> edit.number() > 1,
                        "a producer has one transaction at a time; raise producersPerTopic"),
                lacking(
                        "batchSize",
                        "DataStax",
                        edit -> edit.number() > 1,
                        "without transactions each send is one record; batch with linger.ms"),
                lacking(
                        "sync",
                        "DataStax",
                        ForkKey.Edit::isOn,
                        "offset commits never block; offsetCommitLingerMs=-1 in consumerConfig commits after every poll"),
                lacking(
                        "skipCreateTopic",
                        "Aklivity",
                        ForkKey.Edit::isOn,
                        "name the topics in the workload's existingTopics"),
                ignored("identifier", "Event Hubs", "use --label"),
                ignored("protocol", "Event Hubs", "use --label"),
                ignored("product", "Event Hubs", "use --label"),
                ignored("sku", "Event Hubs", "use --label"),
                ignored("namespaceMetadata", "Event Hubs", "use --label"));
    }

    @Override
    public List<String> decisiveKeys() {
        return List.of("requestsPerTransaction", "topicPrefix");
    }

    private static void commitSeldom(ForkKey.Edit edit) {
        edit.putPropertyIfAbsent("consumerConfig", "offsetCommitLingerMs", "5000");
    }
}
