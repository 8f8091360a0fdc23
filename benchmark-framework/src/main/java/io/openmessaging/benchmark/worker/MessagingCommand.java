package io.openmessaging.benchmark.worker;

import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.load.ConsumerSlot;
import io.openmessaging.benchmark.load.ProducerSlot;
import io.openmessaging.benchmark.load.ReadSettings;
import io.openmessaging.benchmark.load.SendSettings;
import io.openmessaging.benchmark.load.messaging.MessagingLoad;
import io.openmessaging.benchmark.load.payload.PayloadSample;
import io.openmessaging.benchmark.load.payload.Rewriting;
import io.openmessaging.benchmark.load.receive.ProbeArrivals;
import io.openmessaging.benchmark.load.send.LastValues;
import io.openmessaging.benchmark.spi.AwaitsReadiness;
import io.openmessaging.benchmark.spi.CleansUp;
import io.openmessaging.benchmark.spi.NamedTopics;
import io.openmessaging.benchmark.spi.PrefixesSubscriptions;
import io.openmessaging.benchmark.spi.Subscription;
import io.openmessaging.benchmark.spi.WaitsOutQuotas;
import io.openmessaging.benchmark.spi.storage.DescribesStorage;
import io.openmessaging.benchmark.spi.storage.Storage;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** The commands that set up and clean up a load of producers and consumers. */
public sealed interface MessagingCommand<R> extends Command<R> {
    record TopicPrefix() implements MessagingCommand<String> {
        @Override
        public String applyTo(LocalWorker station) {
            return station.session().driver().getTopicNamePrefix();
        }
    }

    record SubscriptionPrefix() implements MessagingCommand<String> {
        @Override
        public String applyTo(LocalWorker station) {
            return station.session().driver() instanceof PrefixesSubscriptions driver
                    ? driver.subscriptionPrefix()
                    : "";
        }
    }

    /** Replies with an empty text unless the driver is waiting out a quota. */
    record FindQuotaWait() implements MessagingCommand<String> {
        @Override
        public String applyTo(LocalWorker station) {
            return station.session().driver() instanceof WaitsOutQuotas driver
                    ? driver.quotaWait().orElse("")
                    : "";
        }
    }

    /** Replies with the topics that are not as expected; with none when the driver cannot tell. */
    record FindUnexpected(List<String> topics, boolean shouldExist) implements MessagingCommand<List<String>> {
        @Override
        public List<String> applyTo(LocalWorker station) throws InterruptedException {
            if (!(station.session().driver() instanceof NamedTopics named)) {
                return List.of();
            }
            Set<String> existing = named.existing(topics);
            return topics.stream()
                    .filter(topic -> existing.contains(topic) != shouldExist)
                    .toList();
        }
    }

    /** Returns when the topics are ready, as far as the driver can tell. */
    record CreateTopics(List<String> topics, int partitions, long limitMillis) implements MessagingCommand<Done> {
        @Override
        public Done applyTo(LocalWorker station) throws InterruptedException, ExecutionException {
            BenchmarkDriver driver = station.session().driver();
            driver.createTopics(topics.stream()
                            .map(topic -> new BenchmarkDriver.TopicInfo(topic, partitions))
                            .toList())
                    .get();
            if (driver instanceof AwaitsReadiness readiness) {
                readiness.awaitTopics(topics, Duration.ofMillis(limitMillis));
            }
            return Done.DONE;
        }
    }

    /** Replies with nothing for a driver that keeps messages as they are sent. */
    record FindStorage(List<String> topics) implements MessagingCommand<Map<String, Storage>> {
        @Override
        public Map<String, Storage> applyTo(LocalWorker station) throws InterruptedException {
            return station.session().driver() instanceof DescribesStorage described
                    ? described.storage(topics)
                    : Map.of();
        }
    }

    record CreateConsumers(
            List<ConsumerSlot> consumers, @Nullable Long stampKey, ReadSettings reading)
            implements MessagingCommand<Done> {
        @Override
        public Done applyTo(LocalWorker station) throws InterruptedException, ExecutionException {
            load(station).createConsumers(consumers, stampKey, reading);
            return Done.DONE;
        }
    }

    record CreateProducers(List<ProducerSlot> producers, SendSettings traffic) implements MessagingCommand<Done> {
        @Override
        public Done applyTo(LocalWorker station) throws InterruptedException, ExecutionException {
            load(station).createProducers(producers);
            load(station).prepare(traffic);
            return Done.DONE;
        }
    }

    record AwaitConsumers(long limitMillis) implements MessagingCommand<Done> {
        @Override
        public Done applyTo(LocalWorker station) throws InterruptedException {
            List<Subscription> subscriptions = load(station).subscriptions();
            if (!subscriptions.isEmpty() && station.session().driver() instanceof AwaitsReadiness readiness) {
                readiness.awaitConsumers(subscriptions, Duration.ofMillis(limitMillis));
            }
            return Done.DONE;
        }
    }

    record SendProbes(boolean disguised) implements MessagingCommand<MessagingLoad.Probes> {
        @Override
        public MessagingLoad.Probes applyTo(LocalWorker station) throws InterruptedException {
            return load(station).sendProbes(disguised);
        }
    }

    record SendSample(int producer, PayloadSample sample) implements MessagingCommand<MessagingLoad.Probes> {
        @Override
        public MessagingLoad.Probes applyTo(LocalWorker station) throws InterruptedException {
            return load(station).sendSample(producer, sample);
        }
    }

    record FindProbes() implements MessagingCommand<ProbeArrivals.Heard> {
        @Override
        public ProbeArrivals.Heard applyTo(LocalWorker station) {
            return load(station).heardProbes();
        }
    }

    record AdaptToRewriting(Rewriting rewriting) implements MessagingCommand<Done> {
        @Override
        public Done applyTo(LocalWorker station) {
            load(station).adaptTo(rewriting);
            return Done.DONE;
        }
    }

    record FindLastValues() implements MessagingCommand<List<LastValues.Write>> {
        @Override
        public List<LastValues.Write> applyTo(LocalWorker station) {
            return load(station).lastValues();
        }
    }

    record Delete(List<String> topics, List<String> subscriptions) implements MessagingCommand<Done> {
        @Override
        public Done applyTo(LocalWorker station) throws InterruptedException {
            if (station.session().driver() instanceof CleansUp cleaner) {
                cleaner.delete(topics, subscriptions);
            }
            return Done.DONE;
        }
    }

    private static MessagingLoad load(LocalWorker station) {
        return station.session().messaging();
    }
}
