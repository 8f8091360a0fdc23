package io.openmessaging.benchmark.run.setup;

import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.TopicNames;
import io.openmessaging.benchmark.load.ConsumerSlot;
import io.openmessaging.benchmark.load.FreshNames;
import io.openmessaging.benchmark.load.ProducerSlot;
import io.openmessaging.benchmark.spi.Seat;
import io.openmessaging.benchmark.spi.Subscription;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The names and the clients of one messaging run.  */
record Topology(List<String> topics, List<ProducerSlot> producers, List<ConsumerSlot> consumers) {
    static Topology of(MessagingWorkload workload, String topicPrefix, String subscriptionPrefix) {

        TopicNames names = workload.names();
        Set<String> topics = new LinkedHashSet<>();
        List<ProducerSlot> producers = new ArrayList<>();
        List<ConsumerSlot> consumers = new ArrayList<>();
        for (int t = 0; t < workload.topics(); t++) {
            String madeUp = FreshNames.topic(topicPrefix, t);
            String written = t < names.written().size() ? names.written().get(t) : madeUp;
            String read = t < names.read().size() ? names.read().get(t) : madeUp;
            topics.addAll(workload.sendersPerTopic() > 0 ? List.of(written) : List.of());
            topics.addAll(workload.readingSubscriptions() > 0 ? List.of(read) : List.of());
            int perTopic = Math.max(1, workload.sendersPerTopic());
            for (int p = 0; p < workload.sendersPerTopic(); p++) {
                producers.add(new ProducerSlot(producers.size(), written));
            }
            for (int s = 0; s < workload.readingSubscriptions(); s++) {
                String name = subscriptionPrefix + FreshNames.subscription(s);
                Subscription subscription =
                        new Subscription(read, name, workload.group(s).consumers());
                for (int c = 0; c < subscription.consumers(); c++) {
                    Seat seat = new Seat(c, subscription.consumers());
                    consumers.add(new ConsumerSlot(subscription, s, t * perTopic, perTopic, seat));
                }
            }
        }
        return new Topology(List.copyOf(topics), producers, consumers);
    }

    List<Subscription> subscriptions() {
        return consumers.stream().map(ConsumerSlot::subscription).distinct().toList();
    }
}
