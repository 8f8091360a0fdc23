package io.openmessaging.benchmark.driver;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.apache.bookkeeper.stats.StatsLogger;

/**
 * Connects the benchmark to one messaging system. An implementation needs a public constructor without arguments.
 * Each run gets a new instance on every worker, and closes producers first, then consumers, then the driver.
 */
public interface BenchmarkDriver extends AutoCloseable {
    /** Reads the whole driver file, which may be deleted as soon as this returns. */
    void initialize(File configurationFile, StatsLogger statsLogger) throws IOException, InterruptedException;

    /** What the names of this driver's topics start with. */
    String getTopicNamePrefix();

    /** Called on one worker only. */
    CompletableFuture<Void> createTopic(String topic, int partitions);

    CompletableFuture<BenchmarkProducer> createProducer(String topic);

    /** Consumers that share a subscription share its messages; every subscription gets each message once. */
    CompletableFuture<BenchmarkConsumer> createConsumer(
            String topic, String subscriptionName, ConsumerCallback consumerCallback);

    /** The engine calls only the plural methods, so a driver can override them to batch or throttle. */
    default CompletableFuture<Void> createTopics(List<TopicInfo> topicInfos) {
        return CompletableFuture.allOf(topicInfos.stream()
                .map(info -> createTopic(info.getTopic(), info.getPartitions()))
                .toArray(CompletableFuture<?>[]::new));
    }

    /** The producers, in the order asked for. */
    default CompletableFuture<List<BenchmarkProducer>> createProducers(List<ProducerInfo> producers) {
        return inOrder(
                producers.stream().map(info -> createProducer(info.getTopic())).toList());
    }

    /** The consumers, in the order asked for. */
    default CompletableFuture<List<BenchmarkConsumer>> createConsumers(List<ConsumerInfo> consumers) {
        return inOrder(consumers.stream()
                .map(info -> createConsumer(info.getTopic(), info.getSubscriptionName(), info.getConsumerCallback()))
                .toList());
    }

    private static <T> CompletableFuture<List<T>> inOrder(List<CompletableFuture<T>> started) {
        return CompletableFuture.allOf(started.toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> started.stream().map(CompletableFuture::join).collect(Collectors.toList()));
    }

    /** A topic to create. */
    record TopicInfo(String topic, int partitions) {
        public String getTopic() {
            return topic;
        }

        public int getPartitions() {
            return partitions;
        }
    }

    /** A producer to create. The id keeps equal requests apart as map keys. */
    record ProducerInfo(int id, String topic) {
        public int getId() {
            return id;
        }

        public String getTopic() {
            return topic;
        }
    }

    /** A consumer to create. The id keeps equal requests apart as map keys. */
    record ConsumerInfo(int id, String topic, String subscriptionName, ConsumerCallback consumerCallback) {
        public int getId() {
            return id;
        }

        public String getTopic() {
            return topic;
        }

        public String getSubscriptionName() {
            return subscriptionName;
        }

        public ConsumerCallback getConsumerCallback() {
            return consumerCallback;
        }
    }
}
