package io.openmessaging.benchmark.testkit;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.spi.CopiesPayload;
import io.openmessaging.benchmark.spi.PartitionedCallback;
import io.openmessaging.benchmark.spi.Pausable;
import io.openmessaging.benchmark.spi.ReportsLag;
import io.openmessaging.benchmark.spi.Seated;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.capability.Capability;
import io.openmessaging.benchmark.spi.capability.Capable;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.apache.bookkeeper.stats.StatsLogger;

/** Delivers on the sender's thread, with one planted flaw. */
final class MemoryDriver implements BenchmarkDriver, Capable {
    static final int MAX_SIZE = 10_000;
    private static final int VICTIM = 11;

    private final Flaw flaw;
    private final CountDownLatch testEnded;
    private final List<Member> members;
    private final Set<String> subscriptions = new HashSet<>();

    /** Instances with the same members are of one system. */
    MemoryDriver(Flaw flaw, CountDownLatch testEnded, List<Member> members) {
        this.flaw = flaw;
        this.testEnded = testEnded;
        this.members = flaw == Flaw.KEEPS_TOPICS_IN_ONE_INSTANCE ? new CopyOnWriteArrayList<>() : members;
    }

    @Override
    public void initialize(File file, StatsLogger stats) {
        if (flaw == Flaw.LEAKS_A_THREAD) {
            Thread leak = new Thread(new FutureTask<>(() -> testEnded.await(1, TimeUnit.MINUTES)), "leak");
            leak.setDaemon(false);
            leak.start();
        }
    }

    @Override
    public Set<Capability> capabilities(Settings file) {
        return flaw == Flaw.REWRITES_THE_HEAD_DESPITE_HEADERS ? Set.of(Capability.HEADERS) : Set.of();
    }

    @Override
    public String getTopicNamePrefix() {
        return "memory";
    }

    @Override
    public CompletableFuture<Void> createTopic(String topic, int partitions) {
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public CompletableFuture<BenchmarkProducer> createProducer(String topic) {
        return CompletableFuture.completedFuture(new Sender(topic));
    }

    @Override
    public CompletableFuture<BenchmarkConsumer> createConsumer(String topic, String name, ConsumerCallback callback) {
        Member member = new Member(topic, (PartitionedCallback) callback);
        if (flaw == Flaw.SUBSCRIBES_ONCE_FOR_EACH_INSTANCE
                ? subscriptions.add(name)
                : ((Seated) callback).seat().orElseThrow().takes(0)) {
            members.add(member);
        }
        return CompletableFuture.completedFuture(member);
    }

    @Override
    public void close() {}

    private final class Sender implements BenchmarkProducer, CopiesPayload {
        private final String topic;
        private byte[] held;
        private int sent;
        private volatile boolean closed;

        Sender(String topic) {
            this.topic = topic;
        }

        @Override
        public CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload) {
            if (closed && flaw != Flaw.SENDS_WHEN_CLOSED) {
                throw new IllegalStateException("closed");
            }
            if (payload.length > MAX_SIZE) {
                return switch (flaw) {
                    case HIDES_REFUSALS -> CompletableFuture.completedFuture(null);
                    case HANGS_ON_REFUSALS -> new CompletableFuture<>();
                    default -> CompletableFuture.failedFuture(new IOException("too large"));
                };
            }
            byte[] copy = switch (flaw) {
                case KEEPS_THE_ARRAY -> payload;
                case DAMAGES_THE_MIDDLE_OF_ALL ->
                    ByteBuffer.wrap(payload.clone()).putLong(50, 0).array();
                case ENCODES -> Base64.getEncoder().encode(payload);
                case REWRITES_THE_HEAD, REWRITES_THE_HEAD_DESPITE_HEADERS ->
                    ByteBuffer.wrap(payload).putLong(sent).array().clone();
                case WRAPS ->
                    ByteBuffer.allocate(payload.length + 50).put(43, payload).array();
                default -> payload.clone();
            };
            if (sent++ == VICTIM) {
                mistreat(copy);
            } else {
                publish(copy);
            }
            if (held != null && sent == 3 * VICTIM) {
                publish(held);
            }
            return CompletableFuture.completedFuture(null);
        }

        private void mistreat(byte[] payload) {
            switch (flaw) {
                case LOSES -> {}
                case REORDERS -> held = payload;
                case DUPLICATES -> List.of(payload, payload).forEach(this::publish);
                case DAMAGES -> publish(Arrays.copyOf(payload, payload.length - 1));
                default -> publish(payload);
            }
        }

        private void publish(byte[] payload) {
            members.stream()
                    .filter(member -> member.topic.equals(topic) || flaw == Flaw.MIXES_TOPICS)
                    .forEach(member -> member.offer(payload));
        }

        @Override
        public void close() {
            closed = true;
        }
    }

    final class Member implements BenchmarkConsumer, Pausable, ReportsLag {
        private final String topic;
        private final PartitionedCallback callback;
        private final Queue<byte[]> waiting = new ArrayDeque<>();
        private boolean paused;
        private long offset;

        Member(String topic, PartitionedCallback callback) {
            this.topic = topic;
            this.callback = callback;
        }

        void offer(byte[] payload) {
            if (!paused || flaw != Flaw.DROPS_WHILE_PAUSED) {
                waiting.add(payload);
            }
            deliver();
        }

        private void deliver() {
            while (!paused && !waiting.isEmpty()) {
                long time = System.currentTimeMillis() / (flaw == Flaw.STAMPS_IN_SECONDS ? 1000 : 1);
                callback.messageReceived(
                        ByteBuffer.wrap(waiting.remove()), time, 0, flaw == Flaw.REPEATS_OFFSETS ? 0 : offset++);
            }
        }

        @Override
        public void pause() {
            paused = flaw != Flaw.IGNORES_PAUSE;
        }

        @Override
        public void resume() {
            paused = false;
            deliver();
        }

        @Override
        public OptionalLong lag() {
            return OptionalLong.of(flaw == Flaw.NEVER_CATCHES_UP ? 1 : waiting.size());
        }

        @Override
        public void close() {
            if (flaw != Flaw.DELIVERS_WHEN_CLOSED) {
                members.remove(this);
            }
        }
    }
}
