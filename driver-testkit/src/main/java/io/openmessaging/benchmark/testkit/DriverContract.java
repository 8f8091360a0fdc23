package io.openmessaging.benchmark.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.abort;

import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.spi.ReportsLag;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.capability.Capability;
import io.openmessaging.benchmark.spi.capability.Capable;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Extend this in a driver's tests. Each test gets a new driver and new topics on the system that the file names. */
public abstract class DriverContract {
    private static final int PARTITIONS = 4;
    private static final int MESSAGES = 200;
    private static final int FIRST_MARKER = 10 * MESSAGES;
    /** Each has a key of its own, so this many reach every partition. */
    private static final int MARKERS = 40;

    private static final long CLOCK_SLACK_MILLIS = 60_000;

    private @Nullable Rig rig;
    private int nextMarker = FIRST_MARKER;

    /** A new instance at each call, not yet initialized. */
    protected abstract BenchmarkDriver newDriver();

    /** The content of its driver file. The test class starts and stops the system that it names. */
    protected abstract Settings driverFile();

    /** A payload size that the system refuses. Without one, that test is skipped. */
    protected OptionalInt refusedSize() {
        return OptionalInt.empty();
    }

    /** False for a system that lives inside one instance of its driver, and so cannot be run on workers. */
    protected boolean runsOnWorkers() {
        return true;
    }

    /** The longest that any one step may take. */
    protected Duration patience() {
        return Duration.ofSeconds(60);
    }

    /** How long to go on watching for what must not happen, after messages that were sent later have arrived. */
    protected Duration quiet() {
        return Duration.ZERO;
    }

    @BeforeEach
    final void openDriver() throws Exception {
        rig = new Rig(newDriver(), patience());
        rig.initialize(driverFile());
    }

    @AfterEach
    final void closeDriver() throws Exception {
        if (rig != null) {
            rig.close();
        }
    }

    @Test
    final void everySubscriptionGetsEachMessageOnceAndWhole() throws Exception {
        String topic = rig().topic(PARTITIONS);
        List<Reader> readers = List.of(rig().subscribe(topic, 2), rig().subscribe(topic, 1));
        rig().send(rig().producer(topic), 0, MESSAGES, number -> Optional.empty());
        rig().send(rig().producer(topic), MESSAGES, 2 * MESSAGES, DriverContract::someKey);
        for (Reader reader : readers) {
            expectExactly(topic, reader, 2 * MESSAGES);
        }
    }

    @Test
    final void payloadsArriveUnchanged() throws Exception {
        if (exchange(1).deliveries().stream().allMatch(Delivery::unchanged)) {
            return;
        }
        assertFalse(
                newDriver() instanceof Capable driver
                        && driver.capabilities(driverFile()).contains(Capability.HEADERS),
                "A driver with headers must leave payloads as they are");
        skip("The driver rewrites the head or the tail of payloads. That is accepted: a run moves its stamps.");
    }

    @Test
    final void workersShareATopicAndASubscription() throws Exception {
        skipUnless(runsOnWorkers(), "The test class says that the driver does not run on workers");
        String topic = rig().topic(PARTITIONS);
        Rig other = new Rig(newDriver(), patience());
        try {
            other.initialize(driverFile());
            Reader reader = rig().subscribe(topic, 2, List.of(rig(), other));
            rig().send(rig().producer(topic), 0, MESSAGES, DriverContract::someKey);
            other.send(other.producer(topic), MESSAGES, 2 * MESSAGES, DriverContract::someKey);
            expectExactly(topic, reader, 2 * MESSAGES);
        } finally {
            other.close();
        }
    }

    @Test
    final void aConsumerGetsOnlyItsOwnTopic() throws Exception {
        String topic = rig().topic(1);
        String other = rig().topic(1);
        Reader reader = rig().subscribe(topic, 1);
        rig().send(rig().producer(other), MESSAGES, 2 * MESSAGES, DriverContract::someKey);
        rig().send(rig().producer(topic), 0, MESSAGES, DriverContract::someKey);
        expectExactly(topic, reader, MESSAGES);
    }

    @Test
    final void messagesWithOneKeyArriveInOrder() throws Exception {
        Reader reader = exchange(PARTITIONS);
        Map<Optional<String>, Integer> latest = new HashMap<>();
        for (Delivery delivery : reader.deliveries()) {
            Integer before = latest.put(someKey(delivery.number()), delivery.number());
            assertTrue(
                    before == null || before < delivery.number(),
                    () -> "Message " + delivery.number() + " came after " + before + ", which has the same key");
        }
    }

    @Test
    final void offsetsRiseWithinAPartition() throws Exception {
        List<Delivery> deliveries = exchange(PARTITIONS).deliveries();
        skipUnless(deliveries.get(0).partition() >= 0, "The driver does not use PartitionedCallback");
        Map<Integer, Long> latest = new HashMap<>();
        for (Delivery delivery : deliveries) {
            Long before = latest.put(delivery.partition(), delivery.offset());
            assertTrue(
                    before == null || before < delivery.offset(),
                    () -> "Offset " + delivery.offset() + " came after " + before + " in one partition");
        }
    }

    @Test
    final void theTimestampIsEpochMillisecondsOrUnknown() throws Exception {
        long start = System.currentTimeMillis();
        List<Delivery> deliveries = exchange(1).deliveries();
        long end = System.currentTimeMillis();
        for (Delivery delivery : deliveries) {
            long time = delivery.timestamp();
            boolean unknown = time <= 0 || time == Long.MAX_VALUE;
            assertTrue(
                    unknown || (time >= start - CLOCK_SLACK_MILLIS && time <= end + CLOCK_SLACK_MILLIS),
                    () -> "A message sent near " + start + " has the timestamp " + time);
        }
    }

    @Test
    final void aPauseHoldsMessagesBackAndLosesNone() throws Exception {
        String topic = rig().topic(PARTITIONS);
        Reader reader = rig().subscribe(topic, 1);
        Reader witness = rig().subscribe(topic, 1);
        reader.pause();
        // A read that was under way may still deliver, and takes these.
        awaitMarkers(topic, witness);
        rig().send(rig().producer(topic), 0, MESSAGES, DriverContract::someKey);
        awaitMarkers(topic, witness);
        assertEquals(0, withoutMarkers(reader), "Messages that a paused consumer delivered");
        reader.resume();
        expectExactly(topic, reader, MESSAGES);
    }

    @Test
    final void theLagFallsToZeroWhenAllIsRead() throws Exception {
        Reader reader = exchange(PARTITIONS);
        skipUnless(reader.consumers().get(0) instanceof ReportsLag, "The consumer does not implement ReportsLag");
        ReportsLag consumer = (ReportsLag) reader.consumers().get(0);
        rig().await(() -> consumer.lag().equals(OptionalLong.of(0)), () -> "The lag stays at " + consumer.lag());
    }

    @Test
    final void aRefusedMessageFailsAndTheNextOnesArrive() throws Exception {
        skipUnless(refusedSize().isPresent(), "The test class names no refusedSize");
        String topic = rig().topic(1);
        Reader reader = rig().subscribe(topic, 1);
        BenchmarkProducer producer = rig().producer(topic);
        assertFalse(rig().isAcknowledged(producer, new byte[refusedSize().getAsInt()]), "A refused send succeeded");
        rig().send(producer, 0, MESSAGES, DriverContract::someKey);
        expectExactly(topic, reader, MESSAGES);
    }

    @Test
    final void aClosedProducerSettlesItsSendsAndTakesNoMore() throws Exception {
        BenchmarkProducer producer = rig().producer(rig().topic(1));
        List<CompletableFuture<Void>> sends = Rig.start(producer, 0, MESSAGES, DriverContract::someKey);
        rig().closeEarly(producer);
        rig().await(() -> sends.stream().allMatch(Future::isDone), () -> "A send neither succeeded nor failed");
        assertFalse(rig().isAcknowledged(producer, Delivery.payload(0)), "A closed producer acknowledged a send");
    }

    @Test
    final void aClosedConsumerDeliversNoMore() throws Exception {
        String topic = rig().topic(1);
        Reader reader = rig().subscribe(topic, 1);
        Reader witness = rig().subscribe(topic, 1);
        rig().closeEarly(reader.consumers().get(0));
        rig().send(rig().producer(topic), 0, MESSAGES, DriverContract::someKey);
        awaitMarkers(topic, witness);
        assertEquals(0, reader.deliveries().size(), "Messages that a closed consumer delivered");
    }

    @Test
    final void closingLeavesNoThreadThatKeepsTheJvmAlive() throws Exception {
        exchange(1);
        rig().close();
        rig().await(() -> rig().newThreads().isEmpty(), () -> "Still running: " + rig().newThreads());
    }

    private Reader exchange(int partitions) throws Exception {
        String topic = rig().topic(partitions);
        Reader reader = rig().subscribe(topic, 1);
        rig().send(rig().producer(topic), 0, MESSAGES, DriverContract::someKey);
        awaitAll(reader, 0, MESSAGES);
        return reader;
    }

    private void expectExactly(String topic, Reader reader, int messages) throws InterruptedException {
        awaitAll(reader, 0, messages);
        awaitMarkers(topic, reader);
        List<Delivery> deliveries = reader.deliveries();
        assertEquals(0, deliveries.stream().filter(each -> !each.whole()).count(), "Messages that arrived damaged");
        long unchanged = deliveries.stream().filter(Delivery::unchanged).count();
        assertEquals(
                0, Math.min(unchanged, deliveries.size() - unchanged), "Messages damaged at an end, unlike the rest");
        assertEquals(messages, withoutMarkers(reader), "Deliveries, with duplicates and other topics' messages");
    }

    /** Sends further messages and waits for them, by when all that was sent before has had its turn. */
    private void awaitMarkers(String topic, Reader reader) throws InterruptedException {
        int first = nextMarker;
        nextMarker += MARKERS;
        rig().send(rig().producer(topic), first, nextMarker, number -> Optional.of("marker-" + number));
        awaitAll(reader, first, nextMarker);
        Thread.sleep(quiet().toMillis());
    }

    private static long withoutMarkers(Reader reader) {
        return reader.deliveries().stream()
                .filter(each -> each.number() < FIRST_MARKER)
                .count();
    }

    private void awaitAll(Reader reader, int from, int to) throws InterruptedException {
        rig().await(() -> reader.missing(from, to) == 0, () -> {
            String missing = reader.missing(from, to) + " of " + (to - from) + " acknowledged messages did not arrive";
            long unknown = reader.deliveries().stream()
                    .filter(each -> each.number() < 0)
                    .count();
            return unknown == 0
                    ? missing
                    : missing + " in a form that can be recognized, and " + unknown
                            + " others did. Deliver all but the first and last " + Delivery.END_BYTES
                            + " bytes as they were sent.";
        });
    }

    private static Optional<String> someKey(int number) {
        return Optional.of("key-" + number % 7);
    }

    private Rig rig() {
        return Objects.requireNonNull(rig);
    }

    private static void skipUnless(boolean applies, String reason) {
        if (!applies) {
            skip(reason);
        }
    }

    /** Build tools count skipped tests, but do not show why. */
    private static void skip(String reason) {
        System.getLogger(DriverContract.class.getName())
                .log(System.Logger.Level.INFO, "The contract skips a test: " + reason);
        abort(reason);
    }
}
