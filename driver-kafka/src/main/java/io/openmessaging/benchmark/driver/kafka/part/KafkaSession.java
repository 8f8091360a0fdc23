package io.openmessaging.benchmark.driver.kafka.part;

import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.TopicAdmin;
import io.openmessaging.benchmark.driver.kafka.jmx.BrokerTotals;
import io.openmessaging.benchmark.driver.kafka.usage.ClientTraffic;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.admin.Admin;

/**
 * What the parts of one initialized driver share.
 *
 * @param admin the driver closes it
 * @param brokers empty on all workers but the lead
 * @param producers how many this worker has been asked for so far; likewise {@code consumers}
 */
public record KafkaSession(
        KafkaDriverFile file,
        Admin admin,
        TopicAdmin topics,
        BrokerTotals brokers,
        AtomicInteger producers,
        AtomicInteger consumers,
        ClientTraffic traffic) {
    public KafkaSession(KafkaDriverFile file, Admin admin) {
        this(
                file,
                admin,
                new TopicAdmin(admin, file),
                new BrokerTotals(),
                new AtomicInteger(),
                new AtomicInteger(),
                new ClientTraffic(file));
    }
}
