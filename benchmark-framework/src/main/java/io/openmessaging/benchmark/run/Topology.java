package io.openmessaging.benchmark.run;

import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.load.ConsumerSlot;
import io.openmessaging.benchmark.load.ProducerSlot;
import io.openmessaging.benchmark.spi.Subscription;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** The names and the clients of one messaging run. Names carry a random part, so no run meets another's data. */
record Topology(List<String> topics, List<ProducerSlot> producers, List<ConsumerSlot> consumers) {
    static Topology of(MessagingWorkload workload, String topicPrefix) {
        SecureRandom random = new SecureRandom();
        List<String> topics = new ArrayList<>();
        List<ProducerSlot> producers = new ArrayList<>();
        List<ConsumerSlot> consumers = new ArrayList<>();
        for (int t = 0; t < workload.topics(); t++) {
            String topic = String.format(Locale.ROOT, "%s-%07d-%s", topicPrefix, t, suffix(random));
            topics.add(topic);
            int firstProducer = producers.size();
            for (int p = 0; p < workload.sendersPerTopic(); p++) {
                producers.add(new ProducerSlot(producers.size(), topic));
            }
            for (int s = 0; s < workload.readingSubscriptions(); s++) {
                String name = String.format(Locale.ROOT, "sub-%03d-%s", s, suffix(random));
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

    /** As OMB's: five random bytes in seven characters. */
    private static String suffix(SecureRandom random) {
        byte[] bytes = new byte[5];
        random.nextBytes(bytes);
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
