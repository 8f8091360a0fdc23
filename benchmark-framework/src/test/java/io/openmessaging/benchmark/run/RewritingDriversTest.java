package io.openmessaging.benchmark.run;

import static io.openmessaging.benchmark.spi.Check.Verdict.FAIL;
import static io.openmessaging.benchmark.spi.Check.Verdict.PASS;
import static io.openmessaging.benchmark.spi.Check.Verdict.WARN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Comparisons;
import io.openmessaging.benchmark.analysis.Sides;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.load.payload.PayloadSample;
import io.openmessaging.benchmark.load.payload.ProbeMessage;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.planted.PlantedDriver;
import io.openmessaging.benchmark.planted.Rewrite;
import io.openmessaging.benchmark.planted.SteppedWorker;
import io.openmessaging.benchmark.report.omb.OmbFiles;
import io.openmessaging.benchmark.report.omb.OmbView;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.run.fleet.Workers;
import io.openmessaging.benchmark.spi.BatchProducer;
import io.openmessaging.benchmark.spi.CopiesPayload;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.capability.Capability;
import io.openmessaging.benchmark.spi.capability.Capable;
import io.openmessaging.benchmark.spi.capability.HeaderProducer;
import io.openmessaging.benchmark.spi.capability.MessageHeader;
import io.openmessaging.benchmark.study.Runs;
import io.openmessaging.benchmark.worker.Worker;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Drivers that change payloads, through the real engine. {@code -Dtruth.rounds=N} draws more. */
class RewritingDriversTest extends LabTest {
    private static final int ROUNDS = 2 * Integer.getInteger("truth.rounds", 1);

    @BeforeEach
    void writeOmbsFile() {
        lab.probes = false;
        lab.listener = new OmbView(OmbFiles.named(lab.folder.resolve("omb.json")));
    }

    private JsonNode ombsFile() throws IOException {
        return new ObjectMapper().readTree(lab.folder.resolve("omb.json").toFile());
    }

    private static UnaryOperator<byte[]> drawn(Rewrite kind) {
        return kind.draw(new SplittableRandom(1));
    }

    /** Every other round loses messages. */
    static Stream<Arguments> draws() {
        return IntStream.range(0, ROUNDS)
                .boxed()
                .flatMap(round -> Stream.of(Rewrite.values())
                        .map(kind -> Arguments.of(kind, round + " " + kind, round % 2 == 1)));
    }

    @ParameterizedTest
    @MethodSource("draws")
    void onlyWhatNeverArrivedIsLost(Rewrite kind, String seed, boolean loses) throws Exception {
        SplittableRandom random = new SplittableRandom(seed.hashCode());
        int oneIn = random.nextInt(2, 200);
        int subscriptions = random.nextInt(1, 3);
        int size = random.nextInt(100, 2000);
        lab.workers = random.nextInt(1, 5);
        lab.system.rewrites = kind.draw(random);
        lab.system.loses = number -> loses && number % oneIn == 0;
        lab.system.latencyNanos = number -> 20 * MILLI;
        lab.system.namesPartitions = random.nextBoolean();

        RunResult result = lab.run(
                "testDuration: 2s",
                "settleTimeout: 4s",
                "messageSize: " + size,
                "topics: " + random.nextInt(1, 3),
                "producersPerTopic: " + random.nextInt(1, 4),
                "subscriptionsPerTopic: " + subscriptions,
                "consumerPerSubscription: " + random.nextInt(1, 3));

        Totals totals = result.totals();
        long lost = loses ? subscriptions * (1000L / oneIn) : 0;
        assertThat(totals.lost()).isEqualTo(lost);
        assertThat(totals.received()).isEqualTo(subscriptions * 1000L - lost);
        assertThat(List.of(totals.unread(), totals.damaged(), totals.foreign(), totals.duplicated()))
                .containsOnly(0L);
        assertThat(totals.stamped()).isEqualTo(kind.leavesRoomForAStamp);
        assertCheck(result, "delivery", loses ? FAIL : kind.shortens() ? WARN : PASS, "the driver changes payloads");
        assertThat(result.summary().containsKey("endToEnd.count")).isEqualTo(kind.leavesRoomForAStamp);
        assertThat(result.summary().get("endToEndByTimestamp.count")).isEqualTo((double) totals.received());
        if (kind.leavesRoomForAStamp) {
            assertThat(result.summary().get("endToEnd.minMs")).isCloseTo(20, within(0.1));
        }
        if (!kind.shortens() && kind != Rewrite.STRIP_HEAD) {
            assertThat(result.summary().get("consume.bytes"))
                    .isEqualTo(size * result.summary().get("consume.messages"));
        }
        assertThat(ombsFile().get("consumeRate").get(0).asDouble()).isCloseTo(totals.received() / 2.0, within(15.0));
    }

    @Test
    void aMovedStampStillShowsDuplicatesBesideLossesAndDamage() throws Exception {
        lab.system.rewrites = drawn(Rewrite.OVERWRITE_HEAD);
        lab.system.loses = number -> number % 100 == 0;
        lab.system.duplicates = number -> number % 100 == 1;
        lab.system.damages = number -> number == 77;

        Totals totals = lab.run("testDuration: 2s").totals();

        assertThat(List.of(totals.lost(), totals.duplicated(), totals.damaged()))
                .containsExactly(10L, 10L, 1L);
    }

    @Test
    void theLargestOfMixedSizesIsProbedToo() throws Exception {
        lab.system.rewrites = drawn(Rewrite.OVERWRITE_ONLY_LARGE);

        RunResult result = lab.run("testDuration: 1s", "messageSizeDistribution: {'80': 1, '500': 1}");

        assertThat(result.totals().stamped()).isTrue();
        assertCheck(result, "delivery", PASS, "all 500", "the driver changes payloads");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "false | messageSize: 10",
                "false | {messageSize: 290, messageSizeDistribution: {'100': 9, '2000': 1}}",
                "true | {messageSize: 290, messageSizeDistribution: {'100': 9, '2000': 1}}"
            })
    void whatEncodingOrPaddingAddsIsNoThroughput(boolean pads, String sizes) throws Exception {
        lab.system.rewrites = pads ? payload -> Arrays.copyOf(payload, 2048) : drawn(Rewrite.BASE64);

        Map<String, Double> figures =
                lab.run("testDuration: 1s", "producerRate: 8000", sizes).summary();

        assertThat(figures.get("consume.bytes") / figures.get("publish.bytes")).isCloseTo(1, within(0.05));
    }

    @Test
    void aKeepAliveThatOvertakesASampleCostsNoStamps() throws Exception {
        lab.driver = KeepAliveDriver.class;
        lab.system.loses = number -> number == 5;
        lab.system.duplicates = number -> number == 6;

        Totals totals = lab.run("testDuration: 1s").totals();

        assertThat(List.of(totals.lost(), totals.duplicated())).containsExactly(1L, 1L);
        assertThat(totals.rewritten()).isFalse();
    }

    /** Counts alone would take each stranger for one of the run's messages. */
    @Test
    void strangersAheadOfTheSamplesAreNoSignOfRewriting() throws Exception {
        lab.driver = FarBehindDriver.class;
        lab.system.losesProbes = true;
        lab.system.loses = number -> true;

        RunResult result = lab.run("testDuration: 1s", "existingTopics: [orders]", "stallTimeout: 1s");

        assertThat(result.completed()).as(result.checks().toString()).isFalse();
        assertThat(result.failure()).contains("only other writers' messages arrived");
    }

    @Test
    void aDriverThatTakesBatchesGetsItsStampsMovedToo() throws Exception {
        lab.system.batching = new BatchProducer.Batching(10, Duration.ofMillis(5));
        lab.system.rewrites = drawn(Rewrite.OVERWRITE_HEAD);

        assertCheck(lab.run("testDuration: 1s"), "delivery", PASS, "all 500", "whole and once");
    }

    @Test
    void aDriverWhoseHeaderDoesNotFitTheFirstProbeIsStillFoundOut() throws Exception {
        lab.system.rewrites =
                payload -> ByteBuffer.wrap(payload).put(new byte[40]).array();

        assertCheck(lab.run("testDuration: 1s"), "delivery", PASS, "all 500", "whole and once");
    }

    /** Other writers' messages look like those that lost their stamp, so they must excuse no loss. */
    @Test
    void onAnExistingTopicStrangersHideNoLoss() throws Exception {
        lab.system.rewrites = drawn(Rewrite.PREPEND);
        lab.system.blanks = number -> number <= 7;

        Totals totals = lab.run("testDuration: 1s", "existingTopics: [orders]").totals();

        assertThat(List.of(totals.received(), totals.lost(), totals.foreign())).containsExactly(493L, 7L, 7L);
    }

    /** Otherwise each would be counted in the place of a lost message. */
    @Test
    void lateProbesThatCannotBeRecognisedAreWaitedFor() throws Exception {
        List<Integer> sizes = new CopyOnWriteArrayList<>();
        lab.driver = LateProbesDriver.class;
        lab.system.loses = number -> number <= 2;
        lab.system.rewrites = payload -> {
            sizes.add(payload.length);
            return new byte[payload.length];
        };

        Totals totals = lab.run("testDuration: 1s", "producersPerTopic: 3").totals();

        assertThat(sizes).startsWith(25, 25, 25, 100);
        assertThat(totals.lost()).isEqualTo(2);
    }

    @Test
    void aGatewayThatDropsHeadersLeavesCounts() throws Exception {
        RunSpec plain = Lab.spec(
                lab.system.driverFile().with("driverClass", HeaderDroppingDriver.class.getName()), "testDuration: 1s");
        byte[] usersOwn = Arrays.copyOf("an order".getBytes(StandardCharsets.US_ASCII), 100);
        RunSpec spec = new RunSpec(
                plain.placement(),
                Workload.of(plain.workload(), List.of(usersOwn)),
                plain.driver(),
                Map.of(),
                1,
                false,
                false,
                List.of());
        List<Worker> fleet = List.of(new SteppedWorker("worker", lab.clock, false));

        RunResult result =
                new Runner(lab.clock, Workers.split(fleet, false), lab.listener).run(spec, lab.folder, List.of());

        assertCheck(result, "delivery", PASS, "all 500", "the driver changes payloads", "by counts alone");
        assertThat(result.summary()).doesNotContainKey("publish.headerBytes");
    }

    /** No probe can show this. */
    @ParameterizedTest
    @ValueSource(ints = {1, 10})
    void messagesThatLoseTheirStampLaterAreDamagedAndNotLost(int oneIn) throws Exception {
        lab.system.blanks = number -> number % oneIn == 0;
        lab.system.loses = number -> number % 100 == 1;

        RunResult result = lab.run("testDuration: 2s");

        long damaged = oneIn == 1 ? 990 : 100;
        Totals totals = result.totals();
        assertThat(List.of(totals.lost(), totals.damaged(), totals.received(), totals.foreign()))
                .containsExactly(10L, damaged, 990L, 0L);
        assertThat(result.summary()).containsEntry("endToEnd.missing", 10.0 + damaged);
        assertCheck(result, "delivery", FAIL, "10 acknowledged messages were lost", damaged + " arrived damaged");
        assertThat(ombsFile().get("consumeRate").get(0).asDouble()).isCloseTo(495, within(2.0));
        assertThat(ombsFile().get("backlog").get(0).asLong()).isBetween(10L, 11L);
    }

    /** The driver masks the array that it is handed, and delivers it as it was, so only the sender can tell. */
    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, true", "false, false"})
    void aDriverThatWritesIntoItsArraySpoilsNoLaterMessage(boolean stamped, boolean copies) throws Exception {
        Set<ByteBuffer> bodies = ConcurrentHashMap.newKeySet();
        AtomicInteger seen = new AtomicInteger();
        lab.driver = copies ? CopyingDriver.class : PlantedDriver.class;
        lab.system.rewrites = payload -> {
            byte[] delivered = payload.clone();
            if (seen.incrementAndGet() > 3) {
                bodies.add(ByteBuffer.wrap(delivered).slice(24, 76));
            }
            payload[50]++;
            return delivered;
        };

        RunResult result = lab.run("testDuration: 1s", "randomizedPayloadPoolSize: 1", "stampMessages: " + stamped);

        assertThat(bodies).hasSize(1);
        assertThat(result.totals().rewritten()).isFalse();
        assertCheck(result, "delivery", PASS, "all 500");
    }

    @ParameterizedTest
    @CsvSource({"true, true", "false, false"})
    void aDriverThatLeavesPayloadsAloneCostsNoCopy(boolean stamped, boolean copies) throws Exception {
        Set<byte[]> arrays = Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));
        lab.driver = copies ? CopyingDriver.class : PlantedDriver.class;
        lab.system.rewrites = payload -> {
            arrays.add(payload);
            return payload.clone();
        };

        RunResult result = lab.run("testDuration: 1s", "randomizedPayloadPoolSize: 1", "stampMessages: " + stamped);

        assertThat(arrays).hasSize((int) result.totals().probes() + 1);
    }

    /** The second side is ten times as fast. */
    @ParameterizedTest
    @CsvSource({
        "OVERWRITE_HEAD, true, BETTER, ''",
        "BASE64, true, INVALID, b had no stamps",
        "BASE64, false, BETTER, ''",
        "TRUNCATE, true, INVALID, only a part of each payload",
        "EMPTY, false, INVALID, only a part of each payload"
    })
    void aVerdictNeedsOneMethodAndWholePayloads(
            Rewrite kind, boolean stamped, Comparison.Verdict verdict, String reason) throws Exception {
        List<RunResult> runs =
                Runs.both(side("a", UnaryOperator.identity(), stamped, 100), side("b", drawn(kind), stamped, 10));

        Comparison comparison =
                Comparisons.of(Sides.of(runs, List.of()), Optional.empty()).get(0);

        assertThat(comparison.verdict()).as(comparison.reason()).isEqualTo(verdict);
        assertThat(comparison.reason()).contains(reason);
        if (verdict == Comparison.Verdict.BETTER) {
            assertThat(comparison.metric()).isEqualTo(stamped ? "endToEnd.p99Ms" : "endToEndByTimestamp.p99Ms");
        }
    }

    private List<RunResult> side(String name, UnaryOperator<byte[]> rewrites, boolean stamped, double millis)
            throws InterruptedException {
        try (Lab own = new Lab(lab.folder.resolve(name))) {
            own.probes = false;
            own.system.rewrites = rewrites;
            Totals totals =
                    own.run("testDuration: 1s", "stampMessages: " + stamped).totals();
            String figure = totals.stamped() ? "endToEnd.p99Ms" : "endToEndByTimestamp.p99Ms";
            return Runs.of(name).totals(totals).repeats(figure, millis, 1.01 * millis, 1.02 * millis);
        }
    }

    /** Acknowledges each probe at once, and passes on all but the first a little later. */
    public static final class LateProbesDriver extends PlantedDriver {
        private final AtomicInteger probes = new AtomicInteger();

        @Override
        public CompletableFuture<BenchmarkProducer> createProducer(String topic) {
            return super.createProducer(topic).thenApply(producer -> new Forwarding(producer) {
                @Override
                public CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload) {
                    if (!ProbeMessage.is(ByteBuffer.wrap(payload)) || probes.incrementAndGet() == 1) {
                        return super.sendAsync(key, payload);
                    }
                    CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS)
                            .execute(() -> super.sendAsync(key, payload).join());
                    return CompletableFuture.completedFuture(null);
                }
            });
        }
    }

    /** Hands its consumer an empty message, and holds the first sample back until the next send. */
    public static final class KeepAliveDriver extends PlantedDriver {
        private final AtomicInteger samples = new AtomicInteger();
        private ConsumerCallback consumer;
        private byte[] held;

        @Override
        public CompletableFuture<BenchmarkConsumer> createConsumer(
                String topic, String name, ConsumerCallback callback) {
            consumer = callback;
            return super.createConsumer(topic, name, callback);
        }

        @Override
        public CompletableFuture<BenchmarkProducer> createProducer(String topic) {
            return super.createProducer(topic).thenApply(producer -> new Forwarding(producer) {
                @Override
                public CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload) {
                    int sample = PayloadSample.starts(ByteBuffer.wrap(payload)) ? samples.incrementAndGet() : 0;
                    if (sample == 1) {
                        held = payload;
                        consumer.messageReceived(new byte[0], 0);
                        return CompletableFuture.completedFuture(null);
                    }
                    if (sample == 2) {
                        super.sendAsync(key, held).join();
                    }
                    return super.sendAsync(key, payload);
                }
            });
        }
    }

    /** For each message that is sent, its consumer reads two old ones of another writer. */
    public static final class FarBehindDriver extends PlantedDriver {
        private ConsumerCallback consumer;

        @Override
        public CompletableFuture<BenchmarkConsumer> createConsumer(
                String topic, String name, ConsumerCallback callback) {
            consumer = callback;
            return super.createConsumer(topic, name, callback);
        }

        @Override
        public CompletableFuture<BenchmarkProducer> createProducer(String topic) {
            return super.createProducer(topic).thenApply(producer -> new Forwarding(producer) {
                @Override
                public CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload) {
                    consumer.messageReceived(new byte[100], 0);
                    consumer.messageReceived(new byte[100], 0);
                    return super.sendAsync(key, payload);
                }
            });
        }
    }

    public static final class HeaderDroppingDriver extends PlantedDriver implements Capable {
        @Override
        public Set<Capability> capabilities(Settings file) {
            return Set.of(Capability.HEADERS);
        }

        @Override
        public CompletableFuture<BenchmarkProducer> createProducer(String topic) {
            return super.createProducer(topic).thenApply(DroppingHeaders::new);
        }
    }

    private static final class DroppingHeaders extends Forwarding implements HeaderProducer {
        DroppingHeaders(BenchmarkProducer producer) {
            super(producer);
        }

        /** The planted system knows a probe only by its bytes. */
        @Override
        public CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload, List<MessageHeader> headers) {
            byte[] header = headers.get(0).value();
            return sendAsync(key, ProbeMessage.is(ByteBuffer.wrap(header)) ? Arrays.copyOf(header, 100) : payload);
        }
    }

    /** Its producers let the engine use an array again. */
    public static final class CopyingDriver extends PlantedDriver {
        @Override
        public CompletableFuture<BenchmarkProducer> createProducer(String topic) {
            return super.createProducer(topic).thenApply(Copying::new);
        }
    }

    private static final class Copying extends Forwarding implements CopiesPayload {
        Copying(BenchmarkProducer producer) {
            super(producer);
        }
    }

    private static class Forwarding implements BenchmarkProducer {
        private final BenchmarkProducer producer;

        Forwarding(BenchmarkProducer producer) {
            this.producer = producer;
        }

        @Override
        public CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload) {
            return producer.sendAsync(key, payload);
        }

        @Override
        public void close() throws Exception {
            producer.close();
        }
    }
}
