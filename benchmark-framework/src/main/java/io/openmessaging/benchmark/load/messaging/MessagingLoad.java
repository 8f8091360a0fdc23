package io.openmessaging.benchmark.load.messaging;

import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.load.Closing;
import io.openmessaging.benchmark.load.ConsumerSlot;
import io.openmessaging.benchmark.load.Daemons;
import io.openmessaging.benchmark.load.Load;
import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.load.ProducerSlot;
import io.openmessaging.benchmark.load.ReadSettings;
import io.openmessaging.benchmark.load.RunTime;
import io.openmessaging.benchmark.load.SendSettings;
import io.openmessaging.benchmark.load.payload.PayloadSample;
import io.openmessaging.benchmark.load.payload.ProbeMessage;
import io.openmessaging.benchmark.load.payload.Rewriting;
import io.openmessaging.benchmark.load.payload.Stamp;
import io.openmessaging.benchmark.load.receive.GroupMembers;
import io.openmessaging.benchmark.load.receive.ProbeArrivals;
import io.openmessaging.benchmark.load.receive.Receivers;
import io.openmessaging.benchmark.load.send.LastValues;
import io.openmessaging.benchmark.load.send.ProducerHandle;
import io.openmessaging.benchmark.load.send.Sender;
import io.openmessaging.benchmark.load.send.Senders;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Receipt;
import io.openmessaging.benchmark.metrics.Snapshot;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.NamedTopics;
import io.openmessaging.benchmark.spi.SendAborted;
import io.openmessaging.benchmark.spi.Subscription;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.capability.MessageHeader;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Producers and consumers of one driver on one worker. */
public final class MessagingLoad implements Load {
    private static final Duration CLOSE_LIMIT = Timeouts.scaled(Duration.ofSeconds(10));
    private static final int FIRST_SEND_THREADS = 128;

    private final BenchmarkDriver driver;
    private final RunTime time;
    private final Receivers receivers;
    private final GroupMembers members;
    private final NavigableMap<Integer, BenchmarkProducer> producers =
            new java.util.concurrent.ConcurrentSkipListMap<>();
    private final Queue<Order.Consume> consumeOrders = new ArrayDeque<>();
    private final LastValues lastValues = new LastValues();
    private final PartitionLogs partitions = new PartitionLogs();
    private volatile @Nullable Senders senders;
    private volatile @Nullable SendSettings prepared;
    private volatile boolean wroteIntoProbe;
    private volatile boolean started;
    private volatile boolean closed;

    public MessagingLoad(BenchmarkDriver driver, RunTime time) {
        this.driver = driver;
        this.time = time;
        this.receivers = new Receivers(time);
        this.members = new GroupMembers(driver, receivers, time);
    }

    public void createConsumers(List<ConsumerSlot> slots, @Nullable Long stampKey)
            throws InterruptedException, ExecutionException {
        createConsumers(slots, stampKey, ReadSettings.PLAIN);
    }

    public void createConsumers(List<ConsumerSlot> slots, @Nullable Long stampKey, ReadSettings reading)
            throws InterruptedException, ExecutionException {
        if (!slots.isEmpty()) {
            NamedTopics.Start start = reading.start();
            if (start != null && driver instanceof NamedTopics named) {
                named.startConsumersAt(start);
            }
            Stamp stamp = stampKey == null ? null : new Stamp(stampKey);
            List<BenchmarkDriver.ConsumerInfo> infos = receivers.callbacks(slots, stamp, reading);
            if (reading.oneByOne()) {
                members.create(slots, infos);
            } else {
                adopt(driver.createConsumers(infos), receivers::add);
            }
        }
    }

    /** Empty unless the consumers were created one by one. */
    public GroupMembers members() {
        return members;
    }

    /** One call per topic, because a driver may return its producers in any order. */
    public void createProducers(List<ProducerSlot> slots) throws InterruptedException, ExecutionException {
        partitions.expect(slots);
        Map<List<ProducerSlot>, CompletableFuture<List<BenchmarkProducer>>> calls = new LinkedHashMap<>();
        for (List<ProducerSlot> ofTopic : slots.stream()
                .collect(Collectors.groupingBy(ProducerSlot::topic))
                .values()) {
            calls.put(
                    ofTopic,
                    driver.createProducers(ofTopic.stream()
                            .map(slot -> new BenchmarkDriver.ProducerInfo(slot.id(), slot.topic()))
                            .toList()));
        }
        List<CompletableFuture<?>> adopted = new ArrayList<>();
        calls.forEach((ofTopic, call) -> adopted.add(call.thenAccept(created -> {
            for (int i = 0; i < ofTopic.size(); i++) {
                producers.put(ofTopic.get(i).id(), created.get(i));
            }
            closeIfTooLate(created);
        })));
        CompletableFuture.allOf(adopted.toArray(CompletableFuture<?>[]::new)).get();
    }

    private <T extends AutoCloseable> void adopt(CompletableFuture<List<T>> call, Consumer<List<T>> keep)
            throws InterruptedException, ExecutionException {
        call.thenAccept(created -> {
                    keep.accept(created);
                    closeIfTooLate(created);
                })
                .get();
    }

    /** Clients can arrive after the run has given up on them. */
    private void closeIfTooLate(List<? extends AutoCloseable> clients) {
        if (closed) {
            Closing.within(CLOSE_LIMIT, "clients", clients);
        }
    }

    /** Makes the payloads and the senders for the producers that exist. */
    public void prepare(SendSettings traffic) {
        prepared = traffic;
        makeSenders(traffic, Rewriting.NONE.withInPlace(wroteIntoProbe));
    }

    /** After the probes and before the start, for a driver that does not leave payloads alone. */
    public void adaptTo(Rewriting rewriting) {
        receivers.expect(rewriting);
        makeSenders(Objects.requireNonNull(prepared), rewriting);
    }

    private void makeSenders(SendSettings traffic, Rewriting rewriting) {
        // The earlier pool may be large.
        senders = null;
        senders = new Senders(lastValues.watch(producers, traffic, time), traffic, rewriting, time);
    }

    /** Of compacted topics. */
    public List<LastValues.Write> lastValues() {
        return lastValues.writes();
    }

    /** Takes where an offloaded backlog ends, and says whether the paused consumers would take it up at once. */
    public boolean readyToResume(Map<String, Map<Integer, Long>> backlogEnds) {
        return receivers.readyToResume(backlogEnds);
    }

    /** Sends one message from each producer, outside every count. A first send may block, so they go side by side. */
    public List<CompletableFuture<Void>> sendFromEach(Supplier<byte[]> payload) {
        return sendFrom(producers.values(), payload.get(), null);
    }

    private List<CompletableFuture<Void>> sendFrom(
            Collection<BenchmarkProducer> chosen, byte[] payload, @Nullable List<MessageHeader> headers) {
        ExecutorService threads = Executors.newFixedThreadPool(FIRST_SEND_THREADS, Daemons.named("first-send"));
        try {
            return chosen.stream()
                    .map(producer -> CompletableFuture.completedFuture(producer)
                            .thenComposeAsync(same -> sendCopy(same, payload, headers), threads))
                    .toList();
        } finally {
            threads.shutdown();
        }
    }

    /** Looks at the array twice, since OMB's coordinator may start the load before the probe is acknowledged. */
    private CompletableFuture<Void> sendCopy(
            BenchmarkProducer producer, byte[] payload, @Nullable List<MessageHeader> headers) {
        byte[] copy = payload.clone();
        Runnable look = () -> {
            if (!Arrays.equals(copy, payload)) {
                wroteIntoProbe = true;
            }
        };
        CompletableFuture<Void> send = ProducerHandle.sendAsync(producer, ProbeMessage.KEY, copy, headers);
        look.run();
        return send.whenComplete((done, failure) -> look.run());
    }

    /** Sends a probe from each producer, and waits for the outcomes. A disguised one looks like the workload's messages. */
    public Probes sendProbes(boolean disguised) throws InterruptedException {
        SendSettings traffic = disguised ? prepared : null;
        return outcomes(
                traffic != null
                        ? sendFrom(producers.values(), ProbeMessage.disguise(traffic), ProbeMessage.headers(traffic))
                        : sendFromEach(ProbeMessage::payload));
    }

    /** Sends nothing unless that producer is here. */
    public Probes sendSample(int producer, PayloadSample sample) throws InterruptedException {
        BenchmarkProducer chosen = producers.get(producer);
        return outcomes(chosen == null ? List.of() : sendFrom(List.of(chosen), sample.payload(), null));
    }

    private Probes outcomes(List<CompletableFuture<Void>> sends) throws InterruptedException {
        List<String> failures = new ArrayList<>();
        int acknowledged = 0;
        for (CompletableFuture<Void> send : sends) {
            try {
                send.get();
                acknowledged++;
            } catch (ExecutionException e) {
                if (!SendAborted.is(e)) {
                    failures.add(BenchmarkException.describe(e));
                }
            }
        }
        return new Probes(acknowledged, failures.stream().findFirst().orElse(null), wroteIntoProbe);
    }

    /** The subscriptions in which this worker has consumers. */
    public List<Subscription> subscriptions() {
        return receivers.subscriptions();
    }

    public ProbeArrivals.Heard heardProbes() {
        return receivers.heard();
    }

    @Override
    public void listen() {
        receivers.loadStarts();
    }

    @Override
    public void start() {
        listen();
        eachSender(Sender::start);
        started = true;
        carryOutDueOrders();
    }

    @Override
    public void steer(Order order) {
        if (order instanceof Order.Pace pace) {
            eachSender(sender -> sender.pace(pace));
        } else if (order instanceof Order.Stop stop) {
            eachSender(sender -> sender.stopAt(stop.atNanos()));
        } else if (order instanceof Order.LogPartitions) {
            Optional.ofNullable(senders).ifPresent(sending -> sending.logPartitions(partitions::ofProducer));
            receivers.logPartitions(partitions::ofConsumer);
        } else if (order instanceof Order.SkipWork skip) {
            receivers.skipWorkDueBefore(skip.dueBeforeNanos());
        } else if (order instanceof Order.Consume consume) {
            synchronized (this) {
                consumeOrders.add(consume);
            }
            carryOutDueOrders();
        }
    }

    @Override
    public Snapshot cut(long index, long elapsedNanos) {
        Metrics metrics = new Metrics();
        List<Receipt> receipts = new ArrayList<>();
        Senders sending = senders;
        boolean finished = sending == null || sending.cut(metrics, receipts, elapsedNanos);
        receivers.cut(metrics, receipts);
        carryOutDueOrders();
        return new Snapshot(index, elapsedNanos, metrics, receipts, finished, receivers.lag() + members.away())
                .with(partitions.cut());
    }

    /** Consumers pause and resume between intervals. A pause from the very start applies before the load begins. */
    private synchronized void carryOutDueOrders() {
        while (started && !consumeOrders.isEmpty() && consumeOrders.element().atNanos() <= Math.max(0, time.now())) {
            if (consumeOrders.remove().paused()) {
                receivers.pause();
            } else {
                receivers.resume();
            }
        }
    }

    private void eachSender(Consumer<Sender> action) {
        Senders sending = senders;
        if (sending != null) {
            sending.forEach(action);
        }
    }

    @Override
    public List<String> close() {
        if (closed) {
            return List.of();
        }
        closed = true;
        eachSender(Sender::stopNow);
        receivers.release();
        members.release();
        List<String> problems = new ArrayList<>();
        Closing.within(CLOSE_LIMIT, "producers", producers.values()).ifPresent(problems::add);
        Closing.within(CLOSE_LIMIT, "consumers", receivers.consumers()).ifPresent(problems::add);
        return problems;
    }

    /** How many probes were acknowledged, why one was not, and whether the driver has written into any. */
    public record Probes(long acknowledged, @Nullable String failure, boolean writtenInto) {}
}
