package io.openmessaging.benchmark.run.setup;

import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.file.Drivers;
import io.openmessaging.benchmark.config.secret.Secrets;
import io.openmessaging.benchmark.config.value.PayloadFormat;
import io.openmessaging.benchmark.load.messaging.MessagingLoad;
import io.openmessaging.benchmark.load.payload.PayloadSample;
import io.openmessaging.benchmark.load.payload.PayloadSample.Echo;
import io.openmessaging.benchmark.load.payload.Rewriting;
import io.openmessaging.benchmark.load.payload.Stamp;
import io.openmessaging.benchmark.load.receive.ProbeArrivals.Heard;
import io.openmessaging.benchmark.run.fleet.Fleet;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Subscription;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.capability.Capable;
import io.openmessaging.benchmark.worker.Command;
import io.openmessaging.benchmark.worker.MessagingCommand;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** The messages before the load. They prove the path to every subscription, and show what it does to payloads. */
final class ProbeExchange {
    private static final long POLL_MILLIS = 20L * Timeouts.factor();
    private static final long AGAIN_NANOS = TimeUnit.SECONDS.toNanos(3);
    private static final int SAMPLE_TRIES = 3;

    private final RunSpec spec;
    private final MessagingWorkload workload;
    private final StampPlace stampPlace;
    private final Fleet fleet;
    private final RunListener listener;
    private final Duration patience;
    /** Nobody else writes to the topics, so whatever arrives is a probe. */
    private final boolean ownTopics;

    /** By worker, as of the latest look. */
    private Map<String, Heard> heard = Map.of();

    private long waitNanos = AGAIN_NANOS;
    private long acknowledged;
    private boolean writtenInto;
    private boolean warned;

    ProbeExchange(RunSpec spec, StampPlace stampPlace, Fleet fleet, RunListener listener, Duration patience) {
        this.spec = spec;
        this.workload = spec.messaging();
        this.stampPlace = stampPlace;
        this.fleet = fleet;
        this.listener = listener;
        this.patience = patience;
        this.ownTopics = !workload.names().existing();
    }

    long acknowledged() {
        return acknowledged;
    }

    Rewriting carryOut(Topology topology) throws InterruptedException {
        List<Subscription> subscriptions = workload.onlyReadsExisting() ? List.of() : topology.subscriptions();
        boolean ready = reachAll(subscriptions);
        Rewriting found = subscriptions.isEmpty() ? Rewriting.NONE : findRewriting(topology, ready);
        return found.withInPlace(writtenInto);
    }

    /**
     * Probes again now and then, because a consumer that was not yet listening may have missed the first. False when
     * probes are rejected. The load then runs all the same, so that its errors are counted by cause.
     */
    private boolean reachAll(List<Subscription> subscriptions) throws InterruptedException {
        Set<Subscription> silent = new LinkedHashSet<>(subscriptions);
        long start = System.nanoTime();
        do {
            if (!send(new MessagingCommand.SendProbes(isDisguised()))) {
                return false;
            }
            await(Math.min(AGAIN_NANOS, start + patience.toNanos() - System.nanoTime()), () -> {
                heard.values().forEach(one -> one.reached().forEach(silent::remove));
                return silent.isEmpty();
            });
            if (!silent.isEmpty() && System.nanoTime() - start >= patience.toNanos()) {
                Subscription first = silent.iterator().next();
                throw new BenchmarkException(
                        silent.size() + " of " + subscriptions.size() + " subscriptions received nothing within "
                                + patience.toSeconds() + " s (the first is " + first.name() + " on " + first.topic()
                                + "), though sends are acknowledged; see the log (remote workers keep their own) for the consumers' errors, or raise stallTimeout");
            }
        } while (!silent.isEmpty());
        // On a slow path, a message is given longer before it is taken to be lost.
        waitNanos = Math.max(AGAIN_NANOS, 2 * (System.nanoTime() - start));
        listener.ready(acknowledged, subscriptions.size());
        return true;
    }

    /** A topic's other readers expect the user's format. */
    private boolean isDisguised() {
        return stampPlace == StampPlace.HEADER
                || (!ownTopics
                        && (!spec.payloads().isEmpty() || workload.variety().format() == PayloadFormat.JSON));
    }

    private Rewriting findRewriting(Topology topology, boolean ready) throws InterruptedException {
        boolean unrecognised = ready && heard.values().stream().noneMatch(Heard::intact);
        if (unrecognised) {
            awaitRemainingProbes();
        }
        if (isDisguised()) {
            return unrecognised && ownTopics ? Rewriting.unknown(largest()) : Rewriting.NONE;
        }
        // Such a driver has promised to leave payloads alone, and nothing says otherwise.
        if (!unrecognised && Drivers.instantiate(spec.driver()) instanceof Capable) {
            return Rewriting.NONE;
        }
        List<PayloadSample> samples = samples();
        List<Echo> echoes = new ArrayList<>();
        for (PayloadSample sample : samples) {
            List<Echo> ofSample = echoesOf(sample, topology.producers().get(0).id());
            if (ofSample.isEmpty()) {
                break;
            }
            echoes.addAll(ofSample);
        }
        return echoes.isEmpty() && unrecognised && ownTopics
                ? Rewriting.unknown(largest())
                : Rewriting.of(samples, echoes, largest(), workload.messageSize());
    }

    /** A probe that cannot be recognised would count as a message once the load has started. */
    private void awaitRemainingProbes() throws InterruptedException {
        long all = acknowledged * workload.readingSubscriptions();
        long before = -1;
        while (unknown() < all && unknown() > before) {
            before = unknown();
            await(waitNanos, () -> unknown() >= all);
        }
    }

    /** The workload's smallest size and its largest, since a driver may treat them differently. */
    private List<PayloadSample> samples() {
        int smallest = workload.sizes(spec.payloads()).min().orElse(workload.messageSize());
        return List.of(
                new PayloadSample(0, Math.max(Stamp.SIZE, smallest)),
                new PayloadSample(1, Math.max(Stamp.SIZE, largest())));
    }

    private int largest() {
        return workload.sizes(spec.payloads()).max().orElse(workload.messageSize());
    }

    /**
     * Empty when the sample is rejected, or lost every time. An unrecognised delivery may be something else that
     * overtook the sample, such as a keep-alive, so it is believed only after the last try.
     */
    private List<Echo> echoesOf(PayloadSample sample, int producer) throws InterruptedException {
        Map<String, Heard> before = heard;
        for (int tries = 1; tries <= SAMPLE_TRIES; tries++) {
            long unknownBefore = unknown();
            long limitNanos = isAmongStrangers() ? patience.toNanos() / SAMPLE_TRIES : waitNanos;
            if (!send(new MessagingCommand.SendSample(producer, sample))) {
                return List.of();
            }
            await(
                    limitNanos,
                    () -> recognised(sample).count() + (ownTopics ? unknown() - unknownBefore : 0)
                            >= workload.readingSubscriptions());
            List<Echo> echoes = recognised(sample).toList();
            if (!echoes.isEmpty()) {
                return echoes;
            }
        }
        if (!isAmongStrangers()) {
            return unrecognisedSince(before, sample);
        }
        if (stampPlace == StampPlace.NOWHERE) {
            return List.of();
        }
        throw new BenchmarkException(
                "a first message was acknowledged, but only other writers' messages arrived within "
                        + patience.toSeconds()
                        + " s; if the consumers are behind, raise stallTimeout, and if the driver"
                        + " re-encodes payloads, let the run create its topics");
    }

    /** More has arrived than was sent. Counts alone would take each such message for one of the run's. */
    private boolean isAmongStrangers() {
        return !ownTopics && unknown() > acknowledged * workload.readingSubscriptions();
    }

    private Stream<Echo> recognised(PayloadSample sample) {
        return heard.values().stream()
                .flatMap(one -> one.echoes().stream())
                .filter(echo -> echo.number() == sample.number());
    }

    /** Echoes that kept nothing. Among other writers' messages, not even their size is known. */
    private List<Echo> unrecognisedSince(Map<String, Heard> before, PayloadSample sample) {
        return heard.entrySet().stream()
                .filter(now -> now.getValue().unknown()
                        > Optional.ofNullable(before.get(now.getKey()))
                                .map(Heard::unknown)
                                .orElse(0L))
                .map(now -> new Echo(
                        sample.number(), 0, 0, ownTopics ? now.getValue().unknownSize() : sample.size()))
                .toList();
    }

    private long unknown() {
        return heard.values().stream().mapToLong(Heard::unknown).sum();
    }

    /** False when a message is rejected. */
    private boolean send(Command<MessagingLoad.Probes> command) throws InterruptedException {
        Collection<MessagingLoad.Probes> replies =
                fleet.onAll("sending a first message", patience, command).values();
        acknowledged +=
                replies.stream().mapToLong(MessagingLoad.Probes::acknowledged).sum();
        writtenInto |= replies.stream().anyMatch(MessagingLoad.Probes::writtenInto);
        Optional<String> failure = replies.stream()
                .map(MessagingLoad.Probes::failure)
                .filter(Objects::nonNull)
                .findFirst();
        if (failure.isPresent() && !warned) {
            warned = true;
            listener.warning("a first message was rejected: " + new Secrets(spec.driver()).scrub(failure.get()));
        }
        return failure.isEmpty();
    }

    /** Asks the workers what they have heard, until that is enough or the time is up. */
    private void await(long limitNanos, BooleanSupplier enough) throws InterruptedException {
        long start = System.nanoTime();
        while (true) {
            heard = fleet.onAll("looking for the first message", Fleet.BRIEF, new MessagingCommand.FindProbes());
            if (enough.getAsBoolean() || System.nanoTime() - start >= limitNanos) {
                return;
            }
            Thread.sleep(POLL_MILLIS);
        }
    }
}
