package io.openmessaging.benchmark.run;

import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.load.ConsumerSlot;
import io.openmessaging.benchmark.load.FreshNames;
import io.openmessaging.benchmark.load.ProducerSlot;
import io.openmessaging.benchmark.spi.Subscription;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The names and the clients of one messaging run.  */
record Topology(List<String> topics, List<ProducerSlot> producers, List<ConsumerSlot> consumers) {
    static Topology of(MessagingWorkload workload, String topicPrefix) {

        List<String> topics = new ArrayList<>();
        List<ProducerSlot> producers = new ArrayList<>();
        List<ConsumerSlot> consumers = new ArrayList<>();
        for (int t = 0; t < workload.topics(); t++) {
            String topic = FreshNames.topic(topicPrefix, t);
            topics.add(topic);
            int firstProducer = producers.size();
            for (int p = 0; p < workload.sendersPerTopic(); p++) {
                producers.add(new ProducerSlot(producers.size(), topic));
            }
            for (int s = 0; s < workload.readingSubscriptions(); s++) {
                String name = FreshNames.subscription(s);
                Subscription subscription = new Subscription(topic, name, workload.consumerPerSubscription());
                consumers.addAll(Collections.nCopies(
                        subscription.consumers(),
                        new ConsumerSlot(subscription, s, firstProducer, workload.sendersPerTopic())));
            }
        }
        return new Topology(topics, producers, consumers);
    }

    List<Subscription> subscriptions() {
        return consumers.stream().map(ConsumerSlot::subscription).distinct().toList();
    }
}
