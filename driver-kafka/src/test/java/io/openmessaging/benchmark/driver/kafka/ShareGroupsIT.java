package io.openmessaging.benchmark.driver.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.spi.Pausable;
import io.openmessaging.benchmark.spi.ReportsLag;
import io.openmessaging.benchmark.spi.SendAborted;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.Subscription;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ShareGroupsIT {
    private static final Duration LIMIT = Duration.ofSeconds(90);

    private final KafkaBenchmarkDriver driver = new KafkaBenchmarkDriver();
    private final String topic = "shared-" + UUID.randomUUID();
    private final String group = "group-" + UUID.randomUUID();
    private final List<Integer> received = new CopyOnWriteArrayList<>();
    private final List<BenchmarkConsumer> consumers = new ArrayList<>();

    @AfterEach
    void close() throws Exception {
        closeConsumers();
        driver.close();
    }

    @Test
    void moreMembersThanPartitionsGetEachNewMessageOnceAcrossAPause() throws Exception {
        start(SharedBroker.file().without("consumerConfig"));
        send(0, 10);
        join(3);
        send(10, 100);
        awaitExactly(IntStream.range(10, 100));

        consumers.forEach(consumer -> ((Pausable) consumer).pause());
        await().atMost(LIMIT).until(() -> members() == 0);
        send(100, 200);
        await().atMost(LIMIT)
                .until(() -> consumers.stream()
                        .map(consumer -> ((Pausable) consumer).readyToResume())
                        .reduce(true, Boolean::logicalAnd));
        assertThat(members()).isEqualTo(3);
        assertThat(received).hasSize(90);
        consumers.forEach(consumer -> ((Pausable) consumer).resume());

        awaitExactly(IntStream.range(10, 200));
    }

    @Test
    void abortedMessagesAreSkippedAndCleanUpRemovesTheGroupAndItsSettings() throws Exception {
        start(SharedBroker.file()
                .with(
                        "consumerConfig",
                        "auto.offset.reset=earliest\nenable.auto.commit=false\nshare.acknowledgement.mode=explicit")
                .with("requestsPerTransaction", 5)
                .with("transactionLinger", "30s")
                .with("transactionAbortRatio", 0.5));
        assertThat(send(0, 15)).containsExactly(5, 6, 7, 8, 9);
        join(1);
        awaitExactly(IntStream.range(0, 15).filter(number -> number / 5 != 1));
        assertThat(isolation()).isEqualTo("read_committed");

        closeConsumers();
        driver.delete(List.of(topic), List.of(group));

        assertThat(driver.admin().listGroups().all().get())
                .extracting(GroupListing::groupId)
                .doesNotContain(group);
        await().atMost(LIMIT).until(() -> isolation().equals("read_uncommitted"));
    }

    private void start(Settings file) throws Exception {
        driver.initialize(file.with("groupType", "share").withProperty("consumerConfig", "fetch.max.wait.ms", "100"));
        driver.createTopic(topic, 2).get();
        driver.awaitTopics(List.of(topic), LIMIT);
    }

    private void join(int count) throws Exception {
        for (int i = 0; i < count; i++) {
            consumers.add(driver.createConsumer(topic, group, new Reader()).get());
        }
        driver.awaitConsumers(List.of(new Subscription(topic, group, count)), LIMIT);
    }

    /** Returns the numbers that were aborted. */
    private List<Integer> send(int from, int to) throws Exception {
        try (BenchmarkProducer producer = driver.createProducer(topic).get()) {
            List<CompletableFuture<Void>> sends = IntStream.range(from, to)
                    .mapToObj(number -> producer.sendAsync(
                            Optional.of("key-" + number),
                            ByteBuffer.allocate(4).putInt(number).array()))
                    .toList();
            List<Integer> aborted = new ArrayList<>();
            for (int number = from; number < to; number++) {
                try {
                    sends.get(number - from).get(LIMIT.toSeconds(), TimeUnit.SECONDS);
                } catch (ExecutionException e) {
                    assertThat(e).hasCauseInstanceOf(SendAborted.class);
                    aborted.add(number);
                }
            }
            return aborted;
        }
    }

    private void awaitExactly(IntStream numbers) {
        List<Integer> expected = numbers.boxed().toList();
        await().atMost(LIMIT).until(() -> received.containsAll(expected));
        await().atMost(LIMIT).until(() -> ((ReportsLag) consumers.get(0)).lag().equals(OptionalLong.of(0)));
        assertThat(received).containsExactlyInAnyOrderElementsOf(expected);
    }

    private int members() throws Exception {
        return driver.admin()
                .describeShareGroups(List.of(group))
                .all()
                .get()
                .values()
                .iterator()
                .next()
                .members()
                .size();
    }

    private String isolation() throws Exception {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.GROUP, group);
        return driver.admin()
                .describeConfigs(List.of(resource))
                .all()
                .get()
                .values()
                .iterator()
                .next()
                .get("share.isolation.level")
                .value();
    }

    private void closeConsumers() throws Exception {
        for (BenchmarkConsumer consumer : consumers) {
            consumer.close();
        }
    }

    private final class Reader implements ConsumerCallback {
        @Override
        public void messageReceived(byte[] payload, long publishTimestamp) {
            messageReceived(ByteBuffer.wrap(payload), publishTimestamp);
        }

        @Override
        public void messageReceived(ByteBuffer payload, long publishTimestamp) {
            received.add(payload.getInt(payload.position()));
        }
    }
}
