package io.openmessaging.benchmark.driver.kafka.client;

import io.openmessaging.benchmark.driver.BenchmarkDriver.ConsumerInfo;
import io.openmessaging.benchmark.driver.kafka.KafkaClients;
import io.openmessaging.benchmark.driver.kafka.usage.ClientTraffic;
import io.openmessaging.benchmark.driver.kafka.usage.NodeMetrics;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.PollCallback;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.ShareConsumer;
import org.apache.kafka.common.KafkaFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A member of a share group, polled on a thread of its own. Kafka's share consumer cannot pause, and one that merely
 * stops polling holds records until their locks expire, and then delivers them twice. So a pause closes the client.
 * Just before the resume it joins again, and holds its first records until then.
 */
final class ShareBenchmarkConsumer extends PollingConsumer {
    private static final Logger LOG = LoggerFactory.getLogger(ShareBenchmarkConsumer.class);
    private static final long ASK_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** Two heartbeats, in which a member gets its assignment, and well under the 30 s for which records are locked. */
    private static final long JOIN_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final Map<String, String> properties;
    private final ConsumerInfo wanted;
    private final ClientTraffic traffic;
    private final Supplier<KafkaFuture<Boolean>> groupIsReadToTheEnd;
    private final boolean explicit;
    private volatile boolean paused;
    private volatile boolean joining;
    private volatile long joiningSince;
    private volatile boolean holdsRecords;
    private volatile boolean allRead;

    // Only the polling thread uses these.
    private @Nullable ShareConsumer<String, ByteBuffer> client;
    private long quietSince = System.nanoTime();

    ShareBenchmarkConsumer(
            Map<String, String> properties,
            ConsumerInfo wanted,
            ClientEvents events,
            ClientTraffic traffic,
            Supplier<KafkaFuture<Boolean>> groupIsReadToTheEnd,
            boolean startPaused) {
        super("kafka-share-consumer", events);
        this.properties = properties;
        this.wanted = wanted;
        this.traffic = traffic;

        this.groupIsReadToTheEnd = groupIsReadToTheEnd;
        explicit = "explicit".equalsIgnoreCase(properties.get("share.acknowledgement.mode"));
        paused = startPaused;
        // Made here even when paused, so that a bad property stops the set-up. It joins with its first poll.
        client = open();

        poller.start();
    }

    /** Records that a poll has already returned are still delivered. */
    @Override
    public void pause() {
        joining = false;
        paused = true;
    }

    /** Only records show that a member has joined, and the other members may hold all that the brokers give out. */
    @Override
    public boolean readyToResume() {
        if (!joining) {
            joiningSince = System.nanoTime();
            joining = true;
            LockSupport.unpark(poller);
        }
        return holdsRecords || System.nanoTime() - joiningSince >= JOIN_NANOS;
    }

    @Override
    public void resume() {
        paused = false;
        LockSupport.unpark(poller);
    }

    /** Records belong to the group and not to a member, so this is zero when the group has none left, or unknown. */
    @Override
    public OptionalLong lag() {
        return allRead && !paused ? OptionalLong.of(0) : OptionalLong.empty();
    }

    @Override
    protected void wake() {
        LockSupport.unpark(poller);
    }

    boolean paused() {
        return paused;
    }

    private ShareConsumer<String, ByteBuffer> open() {
        ShareConsumer<String, ByteBuffer> opened = KafkaClients.shareConsumer(properties);
        traffic.watchConsumer(properties, new NodeMetrics(opened.metrics()));
        opened.setAcknowledgementCommitCallback((offsets, failure) -> {
            if (failure != null) {
                events.failed("acknowledgement", failure);
            }
        });
        opened.subscribe(List.of(wanted.topic()));
        return opened;
    }

    @Override
    protected void pollOnce() {
        if (paused && !joining) {
            leave();
            LockSupport.parkNanos(POLL.toNanos());
            return;
        }
        ShareConsumer<String, ByteBuffer> member = Objects.requireNonNullElseGet(client, this::open);
        client = member;
        ConsumerRecords<String, ByteBuffer> records = member.poll(POLL);
        if (!records.isEmpty()) {
            holdUntilResumed();
        }
        for (ConsumerRecord<String, ByteBuffer> record : records) {
            deliver(record);
            if (explicit) {
                member.acknowledge(record);
            }
        }
        watchLag(records.isEmpty());
    }

    private void holdUntilResumed() {
        while (paused && joining && !closing) {
            holdsRecords = true;
            LockSupport.parkNanos(POLL.toNanos());
        }
        holdsRecords = false;
    }

    /** Without the partition: members take turns at one, so it has no order to check. */
    private void deliver(ConsumerRecord<String, ByteBuffer> record) {
        try {
            if (wanted.consumerCallback() instanceof PollCallback withHeaders) {
                withHeaders.polled(-1, new PolledRecords(List.of(record)));
            } else {
                wanted.consumerCallback().messageReceived(PolledRecords.buffer(record), record.timestamp());
            }
        } catch (RuntimeException e) {
            failed(e); // The next poll accepts all of this one, so the rest must still be delivered.
        }
    }

    /** Asks the brokers only while nothing arrives, so that it adds nothing to a load. */
    @SuppressWarnings("FutureReturnValueIgnored") // The action gets the outcome.
    private void watchLag(boolean idle) {
        long now = System.nanoTime();
        if (!idle) {
            quietSince = now;
            allRead = false;
        } else if (now - quietSince >= ASK_NANOS) {
            quietSince = now;
            groupIsReadToTheEnd.get().whenComplete((done, failure) -> allRead = failure == null && done);
        }
    }

    @Override
    protected void leave() {
        ShareConsumer<String, ByteBuffer> member = client;
        client = null;
        allRead = false;
        if (member != null) {
            try {
                try {
                    // Closing alone would hand the last poll's records to another member.
                    member.commitSync(LEAVE_LIMIT);
                } finally {
                    member.close(LEAVE_LIMIT);
                }
            } catch (RuntimeException e) {
                LOG.warn("Closing a share consumer failed: {}", BenchmarkException.describe(e));
            }
        }
    }
}
