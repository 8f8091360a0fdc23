package io.openmessaging.benchmark.run.messaging;

import io.openmessaging.benchmark.config.file.Drivers;
import io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver;
import io.openmessaging.benchmark.load.ConsumerSlot;
import io.openmessaging.benchmark.load.HeapReserve;
import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.load.ProducerSlot;
import io.openmessaging.benchmark.load.RunTime;
import io.openmessaging.benchmark.load.messaging.MessagingLoad;
import io.openmessaging.benchmark.load.payload.Rewriting;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Snapshot;
import io.openmessaging.benchmark.peers.ClientJob;
import io.openmessaging.benchmark.probe.GeneratorProbe;
import io.openmessaging.benchmark.probe.Host;
import io.openmessaging.benchmark.probe.HostFacts;
import io.openmessaging.benchmark.probe.PauseProbe;
import io.openmessaging.benchmark.probe.host.HostProbe;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Seat;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.Subscription;
import io.openmessaging.benchmark.worker.ProbeSet;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/**
 * Brokerlab's side of a {@link ClientJob}: a worker's load and probes, and the coordinator's ledger, as in any run. Only
 * the orders and the cutting of intervals are its own, since they must follow the turns. The argument is the driver's
 * {@code client}. It is in this package for the ledger.
 */
public final class EngineClient {
    private static final long SECOND = 1_000_000_000;
    private static final long LOOK_MILLIS = 20;

    private final ClientJob job;
    private final RunTime time = new RunTime(Clock.SYSTEM);
    private final ProbeSet probes = new ProbeSet();
    private final MessagingLoad load;
    private final Ledger ledger;
    private long intervals;
    private long cutAtNanos;
    private long timed;
    private long lastTurnNanos;
    private long unsampledNanos;

    private EngineClient(ClientJob job, String client) throws Exception {
        this.job = job;
        HeapReserve.renew();
        time.startAt(job.originNanos(), 0);
        KafkaBenchmarkDriver driver = new KafkaBenchmarkDriver();
        Drivers.initialize(driver, driverFile(client).toYaml().getBytes(StandardCharsets.UTF_8));
        load = new MessagingLoad(driver, time);
        ledger = new Ledger(job.reads() ? 1 : 0, List.of(), 0);
        ledger.expect(true, Rewriting.NONE);
        if (job.reads()) {
            Subscription group = new Subscription(job.topic(), job.topic() + "-" + client, 1);
            load.createConsumers(List.of(new ConsumerSlot(group, 0, 0, 1, new Seat(0, 1))), ClientJob.STAMP_KEY);
            driver.awaitConsumers(List.of(group), Duration.ofSeconds(30));
        }
        if (job.sends()) {
            load.createProducers(List.of(new ProducerSlot(0, job.topic())));
            load.prepare(job.traffic());
        }
        probes.add(List.of(
                new GeneratorProbe(), PauseProbe.start(Clock.SYSTEM), HostProbe.of(new Host("local", Host.LOAD, 0))));
        probes.add(driver.probes(List.of(job.topic()), true));
        probes.warmUp();
        load.start();
    }

    public static void main(String[] arguments) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> ClientJob.die(failure));
        EngineClient engine = new EngineClient(ClientJob.fromEnvironment(), arguments[0]);
        ClientJob.serve("Brokerlab " + HostFacts.version(), engine::turn);
    }

    private Settings driverFile(String client) {
        Map<String, String> consumer = new HashMap<>(job.consumerProperties());
        if (client.equals("standard")) {
            consumer.putAll(ClientJob.longPolls());
        }
        return Settings.EMPTY
                .with("client", client)
                .withProperties("commonConfig", job.commonProperties())
                .withProperties("producerConfig", job.producerProperties())
                .withProperties("consumerConfig", consumer);
    }

    private long turn(long amount) throws InterruptedException {
        long start = time.now();
        cutAtNanos = start;
        if (job.sends()) {
            load.steer(new Order.Pace(start, start + amount * 1_000_000, job.rate(), Order.UNLIMITED));
        }
        // A run cuts once a second. Cutting more often is a cost of the turns, so it starts only near their end.
        TimeUnit.NANOSECONDS.sleep(job.sends() ? amount * 1_000_000 : lastTurnNanos / 2);
        do {
            Thread.sleep(LOOK_MILLIS);
        } while (!(cut().finished()
                && ledger.unfinished() == 0
                && (!job.reads() || ledger.received() >= (job.sends() ? ledger.acknowledged() : amount))));
        lastTurnNanos = time.now() - start;
        long handled = job.reads() ? ledger.received() : ledger.acknowledged();
        if (timed != handled) {
            throw new BenchmarkException("The histograms hold " + timed + " of " + handled + " messages");
        }
        return handled;
    }

    private Interval cut() throws InterruptedException {
        long now = time.now();
        Snapshot snapshot = load.cut(intervals, now - cutAtNanos);
        unsampledNanos += now - cutAtNanos;
        cutAtNanos = now;
        if (unsampledNanos >= SECOND) {
            unsampledNanos -= SECOND;
            time.followWallClock();
            probes.sample(snapshot.metrics(), SECOND);
        }
        Interval interval = Interval.merge(intervals++, new HashMap<>(Map.of("local", snapshot)));
        ledger.add(interval);
        Metrics metrics = interval.metrics();
        if (metrics.sum(Names.FAILED, Names.DAMAGED, Names.FOREIGN, Names.DUPLICATED, Names.OUT_OF_ORDER) > 0) {
            throw new BenchmarkException("Messages went wrong: " + metrics.counters() + " " + metrics.errors());
        }
        timed += metrics.histogram(job.reads() ? Names.END_TO_END : Names.PUBLISH)
                .map(Histogram::getTotalCount)
                .orElse(0L);
        return interval;
    }
}
