package io.openmessaging.benchmark.worker.omb;

import io.openmessaging.benchmark.config.file.Drivers;
import io.openmessaging.benchmark.config.value.KeyDistributor;
import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.load.Closing;
import io.openmessaging.benchmark.load.ConsumerSlot;
import io.openmessaging.benchmark.load.Daemons;
import io.openmessaging.benchmark.load.FreshNames;
import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.load.ProducerSlot;
import io.openmessaging.benchmark.load.RunTime;
import io.openmessaging.benchmark.load.SendSettings;
import io.openmessaging.benchmark.load.messaging.MessagingLoad;
import io.openmessaging.benchmark.loader.ContextLoader;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Subscription;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** One driver under OMB's coordinator. It sends the payloads as they came, and is measured whenever it is asked. */
final class OmbRun {
    private static final Duration CLOSE_LIMIT = Duration.ofSeconds(10);
    private static final int PROBE_BYTES = 10;

    private final BenchmarkDriver driver;
    private final RunTime time;
    private final MessagingLoad load;
    private final Consumer<Metrics> observer;
    private final OmbStats stats = new OmbStats();
    private final AtomicInteger producers = new AtomicInteger();
    private final ScheduledExecutorService ticker = Executors.newSingleThreadScheduledExecutor(Daemons.named("ticker"));
    private volatile boolean sending;
    private long cuts;
    private long cutAtNanos;

    OmbRun(BenchmarkDriver driver, Clock clock, Consumer<Metrics> observer) {
        this.driver = driver;
        this.time = new RunTime(clock);
        this.load = new MessagingLoad(driver, time);
        this.observer = observer;
        // Prometheus and the wall clock cannot wait for the coordinator's next question.
        try (ContextLoader context = enter()) {
            var unused = ticker.scheduleAtFixedRate(this::stats, 1, 1, TimeUnit.SECONDS);
        }
    }

    /** The threads that are started meanwhile inherit it. */
    ContextLoader enter() {
        return ContextLoader.of(driver);
    }

    void initialize(byte[] yaml) throws IOException, InterruptedException {
        Drivers.initialize(driver, yaml);
    }

    List<String> createTopics(int count, int partitions) throws InterruptedException, ExecutionException {
        List<String> topics = IntStream.range(0, count)
                .mapToObj(index -> FreshNames.topic(driver.getTopicNamePrefix(), index))
                .toList();
        driver.createTopics(topics.stream()
                        .map(topic -> new BenchmarkDriver.TopicInfo(topic, partitions))
                        .toList())
                .get();
        return topics;
    }

    /** They count from their first message, since that is how OMB's coordinator sees a probe arrive. */
    void createConsumers(List<Subscription> subscriptions) throws InterruptedException, ExecutionException {
        refuseWhileSending();
        load.createConsumers(
                subscriptions.stream()
                        .map(one -> new ConsumerSlot(one, 0, 0, 0))
                        .toList(),
                null);
        load.start();
    }

    void createProducers(List<String> topics) throws InterruptedException, ExecutionException {
        refuseWhileSending();
        load.createProducers(topics.stream()
                .map(topic -> new ProducerSlot(producers.getAndIncrement(), topic))
                .toList());
    }

    void probe() {
        for (CompletableFuture<Void> send : load.sendFromEach(() -> new byte[PROBE_BYTES])) {
            var unused = send.thenRun(stats::probeAcknowledged);
        }
    }

    synchronized void startLoad(List<byte[]> payloads, KeyDistributor keys, double perSecond) {
        refuseWhileSending();
        sending = true;
        load.prepare(
                new SendSettings(payloads, 0, 0, 0, new SecureRandom().nextLong(), null, keys, 0, producers.get()));
        load.start();
        pace(perSecond > 0 ? perSecond : 1);
    }

    void pace(double perSecond) {
        load.steer(new Order.Pace(time.now(), Order.UNLIMITED, perSecond, Order.UNLIMITED));
    }

    void pause(boolean paused) {
        load.steer(new Order.Consume(0, paused));
    }

    /** Brought up to this instant. */
    synchronized OmbStats stats() {
        long now = time.now();
        Metrics metrics = load.cut(cuts++, now - cutAtNanos).metrics();
        cutAtNanos = now;
        time.followWallClock();
        stats.add(metrics);
        observer.accept(metrics);
        return stats;
    }

    List<String> close() {
        ticker.shutdownNow();
        try (ContextLoader unused = enter()) {
            List<String> problems = new ArrayList<>(load.close());
            Closing.within(CLOSE_LIMIT, "driver", List.of(driver)).ifPresent(problems::add);
            return problems;
        }
    }

    private void refuseWhileSending() {
        if (sending) {
            throw new BenchmarkException("the load has started; send POST /stop-all first");
        }
    }
}
