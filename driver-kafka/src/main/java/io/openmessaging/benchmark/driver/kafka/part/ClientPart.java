package io.openmessaging.benchmark.driver.kafka.part;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.NamedTopics;
import io.openmessaging.benchmark.spi.Preflight;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Subscription;
import io.openmessaging.benchmark.spi.capability.Capability;
import io.openmessaging.benchmark.spi.capability.Capable;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The part that makes producers and consumers. A file chooses exactly one. Clients are made on several threads at once. */
public interface ClientPart extends KafkaPart {
    /** Returns when a first send would wait for nothing. May block until it is interrupted. */
    BenchmarkProducer producer(KafkaSession session, BenchmarkDriver.ProducerInfo wanted);

    /** Without a start, the file's {@code auto.offset.reset} decides. May block until it is interrupted. */
    BenchmarkConsumer consumer(
            KafkaSession session, BenchmarkDriver.ConsumerInfo wanted, NamedTopics.@Nullable Start start);

    void awaitConsumers(KafkaSession session, List<Subscription> subscriptions, Duration limit)
            throws InterruptedException;

    /** Deletes the topics, and whatever the subscriptions left on the brokers. */
    default void delete(KafkaSession session, List<String> topics, List<String> subscriptions, Duration limit)
            throws InterruptedException {
        session.topics().delete(topics, subscriptions, limit);
    }

    /** What of a workload it cannot send or read. */
    default List<Problem> validate(Demand demand) {
        return List.of();
    }

    /** As {@link Capable#capabilities}. */
    default Set<Capability> capabilities() {
        return Set.of();
    }

    /** As {@link Preflight#heapBytes}. */
    default long heapBytes(KafkaDriverFile file, Demand demand) {
        return 0;
    }
}
