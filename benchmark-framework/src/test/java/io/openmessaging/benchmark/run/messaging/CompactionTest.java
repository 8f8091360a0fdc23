package io.openmessaging.benchmark.run.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.planted.PlantedDriver;
import io.openmessaging.benchmark.planted.SteppedWorker;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.run.Runner;
import io.openmessaging.benchmark.run.fleet.Workers;
import io.openmessaging.benchmark.spi.BatchProducer;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.storage.DescribesStorage;
import io.openmessaging.benchmark.spi.storage.Storage;
import io.openmessaging.benchmark.worker.Worker;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each run sends 5,000 messages over 50 keys to a compacted topic with two subscriptions. */
class CompactionTest {
    private Lab lab;

    @BeforeEach
    void open(@TempDir Path folder) {
        lab = new Lab(folder);
        lab.system.namesPartitions = true;
    }

    @AfterEach
    void close() {
        lab.close();
    }

    private RunResult run(Class<?> driver, int workers, String... keys) throws InterruptedException {
        List<Worker> fleet = IntStream.range(0, workers)
                .<Worker>mapToObj(i -> new SteppedWorker("worker-" + i, lab.clock, false))
                .toList();
        String[] all = Stream.concat(
                        Stream.of("keyDistributor: KEY_ROUND_ROBIN", "keyCount: 50", "subscriptionsPerTopic: 2"),
                        Stream.of(keys))
                .toArray(String[]::new);
        return new Runner(lab.clock, Workers.split(fleet, false), lab.listener)
                .run(
                        Lab.spec(lab.system.driverFile().with("driverClass", driver.getName()), all),
                        lab.folder,
                        List.of());
    }

    @ParameterizedTest
    @CsvSource({"1, 1, false, true", "3, 1, false, true", "4, 4, false, true", "2, 1, true, true", "1, 1, false, false"
    })
    void aMessageThatALaterOneSupersededIsNotLost(int producers, int workers, boolean batches, boolean stamps)
            throws InterruptedException {
        lab.system.batching = batches ? new BatchProducer.Batching(10, Duration.ofMillis(5)) : null;
        lab.system.loses = number -> number > 1000 && number <= 4000;

        RunResult result = run(Compacted.class, workers, "producersPerTopic: " + producers, "stampMessages: " + stamps);

        assertThat(result.totals()).extracting(Totals::lost, Totals::superseded).containsExactly(0L, 6000L);
        assertThat(result.check("delivery").orElseThrow().verdict()).isNotEqualTo(Check.Verdict.FAIL);
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 4997, 3", "3, 1, 4000, 50", "4, 4, 4000, 50"})
    void aMissingLastValueIsLost(int producers, int workers, long delivered, long keys) throws InterruptedException {
        lab.system.loses = number -> number > delivered;

        RunResult result = run(Compacted.class, workers, "producersPerTopic: " + producers);

        assertThat(result.totals())
                .extracting(Totals::lost, Totals::superseded)
                .containsExactly(2 * keys, 2 * (5000 - delivered - keys));
        assertThat(result.check("delivery").orElseThrow().verdict()).isEqualTo(Check.Verdict.FAIL);
    }

    @Test
    void oneProducersEarlierValueDoesNotExcuseAnothersLast() throws InterruptedException {
        Totals totals = run(DropsOneProducer.class, 1, "producersPerTopic: 2").totals();

        assertThat(totals.lost()).isBetween(2L, 100L);
        assertThat(totals.lost() + totals.superseded()).isEqualTo(5000);
    }

    @Test
    void aRejectedSendSupersedesNothing() throws InterruptedException {
        lab.system.rejects = number -> number > 4950;
        lab.system.loses = number -> number == 4950;

        assertThat(run(Compacted.class, 1).totals().lost()).isEqualTo(2);
    }

    @Test
    void aCompactedBacklogDrainsAndLeavesNone() throws InterruptedException {
        lab.system.loses = number -> number <= 1500;

        RunResult result = run(Compacted.class, 1, "consumerBacklogSize: 400000");

        assertThat(result.totals()).extracting(Totals::lost, Totals::superseded).containsExactly(0L, 3000L);
        assertThat(Lab.phase(result, "hold").summary().get("backlog")).isLessThan(100);
    }

    @Test
    void nothingIsSupersededOnAnotherTopic() throws InterruptedException {
        lab.system.loses = number -> number <= 10;

        assertThat(run(PlantedDriver.class, 1).totals())
                .extracting(Totals::lost, Totals::superseded)
                .containsExactly(20L, 0L);
    }

    public static class Compacted extends PlantedDriver implements DescribesStorage {
        @Override
        public Storage storage(Settings file) {
            return new Storage(0, true);
        }

        @Override
        public Map<String, Storage> storage(List<String> topics) {
            return topics.stream().collect(Collectors.toMap(topic -> topic, topic -> storage(Settings.EMPTY)));
        }
    }

    /** Acknowledges its first producer's messages, and keeps none of them. */
    public static final class DropsOneProducer extends Compacted {
        private final AtomicBoolean first = new AtomicBoolean(true);

        @Override
        public CompletableFuture<BenchmarkProducer> createProducer(String topic) {
            return !first.getAndSet(false)
                    ? super.createProducer(topic)
                    : CompletableFuture.completedFuture(new BenchmarkProducer() {
                        @Override
                        public CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload) {
                            return CompletableFuture.completedFuture(null);
                        }

                        @Override
                        public void close() {}
                    });
        }
    }
}
