package io.openmessaging.benchmark.driver.kafka;

import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.driver.kafka.bounded.Background;
import io.openmessaging.benchmark.driver.kafka.client.ClientEvents;
import io.openmessaging.benchmark.driver.kafka.client.ConsumerLag;
import io.openmessaging.benchmark.driver.kafka.client.Membership;
import io.openmessaging.benchmark.driver.kafka.client.OffsetCommits;
import io.openmessaging.benchmark.driver.kafka.client.PolledRecords;
import io.openmessaging.benchmark.driver.kafka.client.PollingConsumer;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.PartitionedCallback;
import io.openmessaging.benchmark.spi.PollCallback;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.InvalidOffsetException;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.MetricName;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Polls a Kafka consumer, which it owns, on a thread of its own.  */
public final class KafkaBenchmarkConsumer extends PollingConsumer {
    private static final Logger LOG = LoggerFactory.getLogger(KafkaBenchmarkConsumer.class);

    private final Consumer<String, ?> consumer;
    private final ConsumerCallback callback;
    private final @Nullable PartitionedCallback partitioned;
    private final Duration pollTimeout;
    private final OffsetCommits commits;
    private final ConsumerLag lag;
    private final boolean subscribed;

    private volatile boolean pauseWanted;
    private volatile @Nullable Membership membership;

    // Only the polling thread uses these.
    private boolean paused;
    private boolean assigned;

    /** Takes a consumer that has subscribed, and the properties that it was made with. */
    public KafkaBenchmarkConsumer(
            KafkaConsumer<String, byte[]> consumer, Properties properties, ConsumerCallback callback) {
        this(consumer, properties, callback, POLL.toMillis());
    }

    public KafkaBenchmarkConsumer(
            KafkaConsumer<String, byte[]> consumer,
            Properties properties,
            ConsumerCallback callback,
            long pollTimeoutMs) {
        this(consumer, properties, callback, pollTimeoutMs, new ClientEvents(), false);
    }

    private KafkaBenchmarkConsumer(
            Consumer<String, ?> consumer,
            Map<?, ?> properties,
            ConsumerCallback callback,
            long pollTimeoutMs,
            ClientEvents events,
            boolean startPaused) {
        super("kafka-consumer", events);
        pauseWanted = startPaused;
        this.consumer = consumer;
        this.callback = callback;

        partitioned = callback instanceof PartitionedCallback ordered ? ordered : null;
        pollTimeout = Duration.ofMillis(pollTimeoutMs);
        commits = new OffsetCommits(consumer, properties, events, System::nanoTime);
        lag = new ConsumerLag(consumer, properties, System::nanoTime);
        subscribed = !consumer.subscription().isEmpty();
        assigned = !subscribed;
        if (subscribed) {
            consumer.subscribe(consumer.subscription(), new Rebalances());
        }

        poller.start();
    }

    public static KafkaBenchmarkConsumer open(
            Map<String, String> properties,
            String topic,
            ConsumerCallback callback,
            ClientEvents events,
            boolean startPaused) {
        // A buffer is a view of the fetched batch, which saves a copy of each message. Interceptors expect arrays.
        boolean views = callback instanceof PartitionedCallback
                && properties.getOrDefault("interceptor.classes", "").isEmpty();
        Consumer<String, ?> client = views
                ? KafkaClients.consumer(properties, new ByteBufferDeserializer())
                : KafkaClients.consumer(properties, new ByteArrayDeserializer());
        try {
            client.subscribe(List.of(topic));
            return new KafkaBenchmarkConsumer(client, properties, callback, POLL.toMillis(), events, startPaused);
        } catch (RuntimeException e) {
            Background.close("kafka-consumer", () -> client.close(CloseOptions.timeout(Duration.ZERO)));
            throw e;
        }
    }

    /** Records that a poll has already returned are still delivered. */
    @Override
    public void pause() {
        pauseWanted = true;
        consumer.wakeup();
    }

    @Override
    public void resume() {
        pauseWanted = false;
        consumer.wakeup();
    }

    /** Unknown while paused, during a rebalance, and when fetches go unanswered. */
    @Override
    public OptionalLong lag() {
        return pauseWanted ? OptionalLong.empty() : lag.get();
    }

    @Override
    protected void wake() {
        consumer.wakeup();
    }

    /** Empty until the consumer has its partitions and a position in each, and again during a rebalance. */
    public Optional<Membership> membership() {
        return Optional.ofNullable(membership);
    }

    public Map<MetricName, ? extends Metric> metrics() {
        return consumer.metrics();
    }

    @Override
    protected void pollOnce() {
        if (paused != pauseWanted) {
            paused = !paused;
            lag.forget();
            if (paused) {
                consumer.pause(consumer.assignment());
            } else {
                consumer.resume(consumer.assignment());
            }
        }
        try {
            ConsumerRecords<String, ?> records = consumer.poll(pollTimeout);
            if (callback instanceof PollCallback together) {
                deliver(records, together);
            } else {
                records.forEach(this::deliver);
            }
            commits.afterPoll(!records.isEmpty());
            publishProgress();
        } catch (WakeupException e) {
            LOG.trace("Woken to pause, resume or close");
        } catch (InvalidOffsetException e) {
            // Only under auto.offset.reset=none. The delivery check counts what retention has deleted.
            LOG.warn("Reading from the earliest offset: {}", e.getMessage());
            consumer.seekToBeginning(e.partitions());
        }
    }

    private void deliver(ConsumerRecords<String, ?> records, PollCallback together) {
        for (TopicPartition partition : records.partitions()) {
            try {
                together.polled(partition.partition(), new PolledRecords(records.records(partition)));
            } catch (RuntimeException e) {
                failed(e);
            }
        }
    }

    private void deliver(ConsumerRecord<String, ?> record) {
        try {
            if (partitioned == null) {
                callback.messageReceived(PolledRecords.array(record), record.timestamp());
            } else {
                partitioned.messageReceived(
                        PolledRecords.buffer(record), record.timestamp(), record.partition(), record.offset());
            }
        } catch (RuntimeException e) {
            failed(e); // The position is past the whole poll already, so the rest must still be delivered.
        }
    }

    private void publishProgress() {
        Membership current = membership;
        if (current == null && assigned && consumer.assignment().stream().allMatch(this::hasPosition)) {
            current = new Membership(
                    subscribed ? consumer.groupMetadata().memberId() : "", Set.copyOf(consumer.assignment()));
            membership = current;
        }
        if (current != null && !paused) {
            lag.refresh(current.partitions());
        }
    }

    private boolean hasPosition(TopicPartition partition) {
        try {
            consumer.position(partition, Duration.ZERO);
            return true;
        } catch (org.apache.kafka.common.errors.TimeoutException e) {
            return false;
        }
    }

    @Override
    protected void leave() {
        try {
            if (!consumer.assignment().isEmpty()) {
                commits.beforeHandOver();
            }
        } finally {
            try {
                // At the end static members leave too, or their group could not be deleted.
                consumer.close(CloseOptions.timeout(LEAVE_LIMIT)
                        .withGroupMembershipOperation(
                                restarting
                                        ? CloseOptions.GroupMembershipOperation.DEFAULT
                                        : CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
            } catch (RuntimeException e) {
                LOG.warn("Closing a consumer failed: {}", BenchmarkException.describe(e));
            }
        }
    }

    /** Kafka calls it on the polling thread, from within a poll. */
    private final class Rebalances implements ConsumerRebalanceListener {
        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            onPartitionsLost(partitions);
            if (!closing && !partitions.isEmpty()) {
                commits.beforeHandOver();
            }
        }

        @Override
        public void onPartitionsLost(Collection<TopicPartition> partitions) {
            assigned = false;
            membership = null;
            lag.forget();
        }

        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            assigned = true;
            membership = null;
            lag.forget();
            if (paused) {
                consumer.pause(partitions);
            }
        }
    }
}
