package io.openmessaging.benchmark.driver.kafka.part;

import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.driver.kafka.BrokerMetric;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.version.VersionNeed;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Embeddable;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import java.util.List;

/**
 * A kind of client or a feature of the Kafka driver. Parts are found with {@link java.util.ServiceLoader}, and each
 * driver has instances of its own. Only those that a file chooses are called for it. A part knows no other part.
 */
public interface KafkaPart {
    /** What it adds to the driver file. The first key is the one that turns it on. Sections of one name are joined. */
    default List<Key> keys() {
        return List.of();
    }

    boolean isChosenBy(Settings file);

    /** The file as every part and client should have it. */
    default Settings adjust(Settings file) {
        return file;
    }

    /** What it cannot honour or be combined with, and why. The file has passed {@link KafkaValidation}. */
    default List<Problem> validate(KafkaDriverFile file) {
        return List.of();
    }

    /** What this run asks through it that older brokers lack. */
    default List<VersionNeed> versionNeeds(KafkaDriverFile file, Demand demand) {
        return List.of();
    }

    /** Its own checks, given those of the cluster and of the parts before it. */
    default List<Check> preflight(KafkaDriverFile file, Demand demand, List<Check> earlier) {
        return List.of();
    }

    /** As {@link Embeddable#checkHost}. */
    default void checkHost(Settings file) {}

    /** As {@link Embeddable#prepare}, for what {@link #embed} will start. */
    default void prepare(Settings file, Embeddable.Preparations services) {}

    /** Starts what embedded brokers depend on, and returns the file pointed at that. */
    default Settings embed(Settings file, Demand demand, Embeddable.Services services) {
        return file;
    }

    /** The request for embedded brokers, with what this part needs of them. */
    default Settings forBrokers(Settings request, Settings file) {
        return request;
    }

    /** Called on each worker before its first connection. */
    default void open(KafkaDriverFile file) {}

    /** Called after every part is open. */
    default void connected(KafkaSession session) {}

    /** The callback that a consumer is to deliver to. */
    default ConsumerCallback callbackFor(BenchmarkDriver.ConsumerInfo consumer, ConsumerCallback callback) {
        return callback;
    }

    /** What else to read from each broker over JMX. */
    default List<BrokerMetric> brokerMetrics(Settings file) {
        return List.of();
    }

    /** As {@link Observed#probes}. */
    default List<Probe> probes(KafkaSession session, List<String> topics, boolean lead) {
        return List.of();
    }

    default void close() {}
}
