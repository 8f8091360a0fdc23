package io.openmessaging.benchmark.load.receive;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.load.Closing;
import io.openmessaging.benchmark.load.ConsumerSlot;
import io.openmessaging.benchmark.load.RunTime;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Pausable;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.fault.Restartable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A worker's consumers, each known by its slot, so that a fault can pause one or replace it with a new one. */
public final class GroupMembers {
    private static final Duration CLOSE_LIMIT = Timeouts.scaled(Duration.ofSeconds(60));
    private static final int CREATED_AT_ONCE = 16;

    private final BenchmarkDriver driver;
    private final Receivers receivers;
    private final RunTime time;
    private final Map<ConsumerSlot, Member> members = new ConcurrentHashMap<>();
    private volatile boolean released;

    /**
     * What some consumers received while they were paused.
     *
     * @param lastSeconds from the start of the pause to the last delivery; negative if that came before it
     */
    public record PauseSeen(boolean everReceived, double lastSeconds, double seconds) {}

    public GroupMembers(BenchmarkDriver driver, Receivers receivers, RunTime time) {
        this.driver = driver;
        this.receivers = receivers;
        this.time = time;
    }

    /** Creates the consumers of these callbacks, which are in the order of the slots. */
    public void create(List<ConsumerSlot> slots, List<BenchmarkDriver.ConsumerInfo> infos)
            throws InterruptedException, ExecutionException {
        for (int i = 0; i < slots.size(); i++) {
            MemberPause pause = new MemberPause(time);
            ((ReceiveCallback) infos.get(i).consumerCallback()).pauseWith(pause);
            members.put(slots.get(i), new Member(infos.get(i), pause));
        }
        start(slots);
    }

    /** One call for each, since a driver may return several in any order. Each keeps its callback, and so its account. */
    public void start(List<ConsumerSlot> slots) throws InterruptedException, ExecutionException {
        for (int from = 0; from < slots.size(); from += CREATED_AT_ONCE) {
            CompletableFuture.allOf(each(slots.subList(from, Math.min(slots.size(), from + CREATED_AT_ONCE)))
                            .filter(Member::isAway)
                            .map(member -> driver.createConsumers(List.of(member.info))
                                    .thenAccept(created -> member.adopt(created.get(0))))
                            .toArray(CompletableFuture<?>[]::new))
                    .get();
        }
    }

    public void stop(List<ConsumerSlot> slots) {
        List<AutoCloseable> leaving = each(slots)
                .flatMap(member -> member.giveUp().stream())
                .<AutoCloseable>map(consumer -> consumer instanceof Restartable own ? own::closeForRestart : consumer)
                .toList();
        Closing.within(CLOSE_LIMIT, "consumers", leaving).ifPresent(problem -> {
            throw new BenchmarkException(problem);
        });
    }

    public void pause(List<ConsumerSlot> slots) {
        each(slots).forEach(Member::pause);
    }

    public PauseSeen resume(List<ConsumerSlot> slots) {
        long now = time.now();
        long from = each(slots).mapToLong(Member::pausedAtNanos).min().orElse(now);
        long last = each(slots)
                .mapToLong(member -> member.pause.receivedAtNanos())
                .max()
                .orElse(MemberPause.NEVER);
        each(slots).forEach(Member::resume);
        boolean ever = last != MemberPause.NEVER;
        return new PauseSeen(ever, ever ? (last - from) / 1e9 : -1, (now - from) / 1e9);
    }

    /** How many are being replaced. Nobody knows how far behind those are. */
    public long away() {
        return members.values().stream().filter(Member::isAway).count();
    }

    /** The run is over. */
    public void release() {
        released = true;
        members.values().forEach(member -> member.pause.release());
    }

    private Stream<Member> each(List<ConsumerSlot> slots) {
        return slots.stream().map(slot -> Objects.requireNonNull(members.get(slot)));
    }

    private final class Member {
        final BenchmarkDriver.ConsumerInfo info;
        final MemberPause pause;
        private @Nullable BenchmarkConsumer consumer;

        /** Faults may overlap, and the last to end resumes it. */
        private int pauses;

        private long pausedAtNanos;

        Member(BenchmarkDriver.ConsumerInfo info, MemberPause pause) {
            this.info = info;
            this.pause = pause;
        }

        synchronized void adopt(BenchmarkConsumer created) {
            consumer = created;
            receivers.add(List.of(created));
            if (released) {
                Closing.within(CLOSE_LIMIT, "consumers", List.of(created));
            } else if (pauses > 0 && created instanceof Pausable own) {
                own.pause();
            }
        }

        synchronized Optional<BenchmarkConsumer> giveUp() {
            Optional<BenchmarkConsumer> old = Optional.ofNullable(consumer);
            old.ifPresent(receivers.consumers()::remove);
            consumer = null;
            return old;
        }

        synchronized boolean isAway() {
            return consumer == null;
        }

        synchronized long pausedAtNanos() {
            return pausedAtNanos;
        }

        synchronized void pause() {
            if (pauses++ == 0) {
                pausedAtNanos = time.now();
                pause.close();
                if (consumer instanceof Pausable own) {
                    own.pause();
                }
            }
        }

        synchronized void resume() {
            if (pauses > 0 && --pauses == 0) {
                pause.open();
                if (consumer instanceof Pausable own) {
                    own.resume();
                }
            }
        }
    }
}
