package io.openmessaging.benchmark.run.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.load.payload.ProbeMessage;
import io.openmessaging.benchmark.planted.HeaderDriver;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.capability.MessageHeader;
import io.openmessaging.benchmark.spi.storage.DescribesStorage;
import io.openmessaging.benchmark.spi.storage.Storage;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each run sends 500 messages over 20 keys in turn, and about a quarter of them are tombstones. */
class RealDataTest {
    private static final List<Sent> SENT = new CopyOnWriteArrayList<>();
    private Lab lab;

    private record Sent(ByteBuffer payload, List<MessageHeader> headers) {}

    @BeforeEach
    void open(@TempDir Path folder) {
        SENT.clear();
        lab = new Lab(folder);
        lab.probes = false;
        lab.driver = Watched.class;
        lab.system.namesPartitions = true;
    }

    @AfterEach
    void close() {
        lab.close();
    }

    private RunResult run(String keys) throws InterruptedException {
        return lab.run(
                "{testDuration: 1s, warmupDuration: 0s, keyDistributor: KEY_ROUND_ROBIN, keyCount: 20, tombstoneRatio: 0.25}",
                keys);
    }

    private static boolean isTombstone(long number) {
        return SENT.get((int) number - 1).payload() == null;
    }

    private static long tombstones() {
        return SENT.stream().filter(sent -> sent.payload() == null).count();
    }

    @ParameterizedTest
    @CsvSource({"BYTES, true, 1", "JSON, true, 2", "JSON, false, 1"})
    void theFiguresAreWhatTheDriverWasGiven(String format, boolean stamps, int workers) throws InterruptedException {
        lab.workers = workers;

        RunResult result =
                run("{payloadFormat: %s, stampMessages: %s, headers: 'source=café', headerSizes: {trace: 32}}"
                        .formatted(format, stamps));

        assertThat(result.check("delivery").orElseThrow().verdict()).isEqualTo(Check.Verdict.PASS);
        assertThat(result.totals())
                .extracting(Totals::received, Totals::stamped)
                .containsExactly(500L, stamps);
        assertThat(tombstones()).isBetween(95L, 155L);
        long stampHeaders = !stamps ? 0 : format.equals("JSON") ? 500 : tombstones();
        assertThat(result.summary())
                .containsEntry("publish.tombstones", (double) tombstones())
                .containsEntry("publish.bytes", 100.0 * (500 - tombstones()))
                .containsEntry("consume.bytes", 100.0 * (500 - tombstones()))
                .containsEntry("publish.headerBytes", 500.0 * (6 + 5 + 5 + 32) + 33 * stampHeaders);
        assertThat(SENT.stream().map(sent -> text(sent.headers().get(0))).distinct())
                .containsExactly("source=café");
        assertThat(SENT.stream().map(sent -> text(sent.headers().get(1))).distinct())
                .hasSize(500)
                .allMatch(header -> header.matches("trace=[0-9a-f]{32}"));
    }

    private static String text(MessageHeader header) {
        return header.name() + "=" + new String(header.value(), StandardCharsets.UTF_8);
    }

    @ParameterizedTest
    @ValueSource(strings = {"BYTES", "JSON"})
    void lostRepeatedAndDamagedMessagesAreFoundAmongTombstones(String format) throws InterruptedException {
        lab.system.loses = number -> number <= 100 && isTombstone(number);
        lab.system.duplicates = number -> number > 400 && isTombstone(number);
        lab.system.damages = number -> number <= 100 && !isTombstone(number);

        Totals totals = run("payloadFormat: " + format).totals();

        long early =
                IntStream.rangeClosed(1, 100).filter(RealDataTest::isTombstone).count();
        long late = IntStream.rangeClosed(401, 500)
                .filter(RealDataTest::isTombstone)
                .count();
        assertThat(List.of(early, late)).allMatch(count -> count > 10);
        assertThat(totals)
                .extracting(Totals::lost, Totals::duplicated, Totals::damaged)
                .containsExactly(early, late, 100 - early);
    }

    @Test
    void aTombstoneThatOvertakesIsOutOfOrder() throws InterruptedException {
        lab.system.latencyNanos = number -> isTombstone(number) ? 0 : 5_000_000;

        assertThat(run("payloadFormat: JSON").totals().outOfOrder()).isPositive();
    }

    @Test
    void aPrefillHasItsBytesDespiteTombstones() throws InterruptedException {
        run("{producersPerTopic: 0, producerRate: max, prefill: 60000}");

        assertThat(100 * (SENT.size() - tombstones())).isBetween(56_000L, 64_000L);
    }

    /** The last 20 messages are the keys' last values. */
    @Test
    void onACompactedTopicOnlyATombstoneThatIsItsKeysLastValueIsOwed() throws InterruptedException {
        lab.driver = Compacted.class;
        lab.system.loses = RealDataTest::isTombstone;

        RunResult result = run("payloadFormat: JSON");

        long last = IntStream.rangeClosed(481, 500)
                .filter(RealDataTest::isTombstone)
                .count();
        assertThat(result.totals())
                .extracting(Totals::lost, Totals::superseded)
                .containsExactly(last, tombstones() - last);
        assertThat(result.check("delivery").orElseThrow().verdict()).isEqualTo(Check.Verdict.FAIL);
    }

    @Test
    void aTombstoneSupersedesItsKeysValues() throws InterruptedException {
        lab.driver = Compacted.class;
        lab.system.loses = number -> number <= 480;

        assertThat(run("payloadFormat: BYTES").totals())
                .extracting(Totals::lost, Totals::superseded)
                .containsExactly(0L, 480L);
        assertThat(IntStream.rangeClosed(481, 500)).anyMatch(RealDataTest::isTombstone);
    }

    @Test
    void aTombstoneThatArrivesAsAnEmptyPayloadIsDamaged() throws InterruptedException {
        lab.driver = Emptying.class;

        assertThat(run("payloadFormat: BYTES").totals().damaged()).isPositive().isEqualTo(tombstones());
    }

    @Test
    void theLargestMessageThatIsCheckedHasItsKeyAndHeaders() {
        String keys =
                "{payloadFormat: JSON, keyDistributor: ZIPF, keySize: 50, headers: 'a=é', headerSizes: {trace: 1000}}";

        assertThat(Lab.spec(Settings.EMPTY, keys).demand().messageSize()).isEqualTo(100 + 50 + 3 + 1005 + 33);
    }

    public static final class Emptying extends Watched {
        @Override
        protected boolean keepsTombstones() {
            return false;
        }
    }

    public static class Watched extends HeaderDriver {
        @Override
        protected void sending(Optional<String> key, byte[] payload, List<MessageHeader> headers) {
            if (!key.equals(ProbeMessage.KEY)) {
                SENT.add(new Sent(payload == null ? null : ByteBuffer.wrap(payload), headers));
            }
        }
    }

    public static final class Compacted extends Watched implements DescribesStorage {
        @Override
        public Storage storage(Settings file) {
            return new Storage(0, true);
        }

        @Override
        public Map<String, Storage> storage(List<String> topics) {
            return topics.stream().collect(Collectors.toMap(topic -> topic, topic -> storage(Settings.EMPTY)));
        }
    }
}
