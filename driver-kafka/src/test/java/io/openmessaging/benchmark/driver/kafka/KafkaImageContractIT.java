package io.openmessaging.benchmark.driver.kafka;

import io.openmessaging.benchmark.spi.Settings;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.ExtendWith;
import org.testcontainers.kafka.KafkaContainer;

/** The same contract on the official image of the clients' version. */
@ExtendWith(NeedsLocalDocker.class)
class KafkaImageContractIT extends KafkaContractIT {
    private static KafkaContainer kafka;

    @BeforeAll
    static void startTheImage() {
        kafka = new KafkaContainer("apache/kafka:" + KafkaClients.version())
                .withEnv("KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS", "0");
        kafka.start();
    }

    @AfterAll
    static void stopTheImage() {
        kafka.stop();
    }

    @Override
    protected Settings driverFile() {
        return KafkaDriverFile.withBootstrapServers(
                Settings.EMPTY.with("replicationFactor", 1), kafka.getBootstrapServers());
    }
}
