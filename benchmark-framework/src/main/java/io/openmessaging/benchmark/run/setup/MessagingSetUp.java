package io.openmessaging.benchmark.run.setup;

import io.openmessaging.benchmark.config.FillerPayloads;
import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.workload.GroupNames;
import io.openmessaging.benchmark.config.workload.RepeatedPayloads;
import io.openmessaging.benchmark.load.ConsumerSlot;
import io.openmessaging.benchmark.load.ProducerSlot;
import io.openmessaging.benchmark.load.ReadSettings;
import io.openmessaging.benchmark.load.SendSettings;
import io.openmessaging.benchmark.load.payload.Rewriting;
import io.openmessaging.benchmark.result.Created;
import io.openmessaging.benchmark.run.fleet.Fleet;
import io.openmessaging.benchmark.run.recording.PlacedClients;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.NamedTopics;
import io.openmessaging.benchmark.spi.Subscription;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.storage.Storage;
import io.openmessaging.benchmark.worker.CleanUpCommand;
import io.openmessaging.benchmark.worker.Command;
import io.openmessaging.benchmark.worker.MessagingCommand;
import io.openmessaging.benchmark.worker.Worker;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Creates a messaging run's topics and clients, proves that messages get through, and removes it all again. */
public final class MessagingSetUp {
    private static final Duration TIME_PER_PART = Duration.ofMillis(50);

    private final RunSpec spec;
    private final MessagingWorkload workload;
    private final StampPlace stampPlace;
    private final Fleet fleet;
    private final RunListener listener;
    private final boolean singlesOutConsumers;
    /** How long one step may wait for the system; a large topology gets longer. */
    private final Duration patience;
    /** Leaves a driver that waits with that patience the time to say what it waited for. */
    private final Duration limit;

    private final ProbeExchange probes;

    private @Nullable Topology topology;
    private Rewriting rewriting = Rewriting.NONE;
    private PlacedClients clients = PlacedClients.NONE;
    /** By producer. */
    private Map<Integer, String> compactedTopics = Map.of();

    public MessagingSetUp(RunSpec spec, boolean singlesOutConsumers, Fleet fleet, RunListener listener) {
        this.singlesOutConsumers = singlesOutConsumers;
        this.spec = spec;
        this.workload = spec.messaging();
        this.stampPlace = StampPlace.of(spec);
        this.fleet = fleet;
        this.listener = listener;
        Demand demand = spec.demand();
        long parts = (long) demand.topics() * demand.partitionsPerTopic() + demand.producers() + demand.consumers();
        this.patience = Timeouts.scaled(workload.stallTimeout().plus(TIME_PER_PART.multipliedBy(parts)));
        this.limit = patience.plus(patience.dividedBy(2));
        this.probes = new ProbeExchange(spec, stampPlace, fleet, listener, patience);
    }

    /** The probes may yet show that no stamp comes back. */
    public boolean stamps() {
        return stampPlace != StampPlace.NOWHERE && rewriting.keepsStamps();
    }

    public Rewriting rewriting() {
        return rewriting;
    }

    public PlacedClients clients() {
        return clients;
    }

    public long probes() {
        return probes.acknowledged();
    }

    /** Whether any topic may drop a message for a later one of its key. Known once the topics exist. */
    public boolean compacted() {
        return !compactedTopics.isEmpty();
    }

    public boolean isCompacted(int producer) {
        return compactedTopics.containsKey(producer);
    }

    public List<String> create(Consumer<Created> record) throws InterruptedException {
        Topology planned = Topology.of(
                workload,
                fleet.onLead("naming topics", Fleet.BRIEF, new MessagingCommand.TopicPrefix()),
                fleet.onLead("naming subscriptions", Fleet.BRIEF, new MessagingCommand.SubscriptionPrefix()));
        if (workload.names().count() > 0) {
            checkNamedTopics(planned.topics(), workload.names().existing(), fleet, limit);
        }
        boolean chosenNames = workload.names().count() > 0 && !workload.names().existing();
        record.accept(created(planned, chosenNames ? Map.of() : null));
        topology = planned;
        Long stampKey = stamps() ? new SecureRandom().nextLong() : null;
        Map<Worker, List<ConsumerSlot>> consumers =
                fleet.workers().deal(planned.consumers(), fleet.workers().consuming());
        Map<Worker, List<ProducerSlot>> producers =
                fleet.workers().deal(planned.producers(), fleet.workers().producing());

        clients = new PlacedClients(ownTopics(planned), placed(consumers));
        createTopics(ownTopics(planned));
        if (chosenNames) {
            record.accept(created(
                    planned,
                    fleet.onLead(
                            "reading the topics' ids", limit, new CleanUpCommand.IdentifyTopics(planned.topics()))));
        }
        Map<String, Storage> storage =
                fleet.onLead("reading the topics' settings", limit, new MessagingCommand.FindStorage(planned.topics()));
        compactedTopics = compactedTopics(planned, storage);
        SendSettings traffic = traffic(planned, storage.values(), stampKey);
        create(
                "consumers",
                planned.consumers().size(),
                worker -> worker.execute(new MessagingCommand.CreateConsumers(
                        Objects.requireNonNull(consumers.get(worker)), stampKey, reading())));
        create(
                "producers",
                planned.producers().size(),
                worker -> worker.execute(
                        new MessagingCommand.CreateProducers(Objects.requireNonNull(producers.get(worker)), traffic)));
        listener.step("waiting for the clients");
        fleet.onAll("waiting for the consumers", limit, new MessagingCommand.AwaitConsumers(patience.toMillis()));
        adaptTo(probes.carryOut(planned));
        return planned.topics();
    }

    private List<PlacedClients.Placed> placed(Map<Worker, List<ConsumerSlot>> consumers) {
        List<String> names = GroupNames.of(spec.resolved());
        return consumers.entrySet().stream()
                .flatMap(hand -> hand.getValue().stream()
                        .map(slot ->
                                new PlacedClients.Placed(names.get(slot.subscriptionIndex()), hand.getKey(), slot)))
                .toList();
    }

    private void adaptTo(Rewriting found) throws InterruptedException {
        if (found.equals(Rewriting.NONE)) {
            return;
        }
        if (found.altered() && stamps()) {
            listener.notice(
                    found.keepsStamps()
                            ? "The driver changes payloads, so stamps go at byte " + found.from()
                                    + ", and only the bytes from there to " + found.to() + " are verified."
                            : "The driver changes payloads so that no stamp comes back. Messages are only counted,"
                                    + " and timed by its timestamps, as endToEndByTimestamp.");
        }
        rewriting = found;
        fleet.onAll("adapting to the driver", limit, new MessagingCommand.AdaptToRewriting(found));
    }

    /** A producer's messages may be read from another topic than it writes to, and either may be compacted. */
    private static Map<Integer, String> compactedTopics(Topology planned, Map<String, Storage> storage) {
        Predicate<String> compacted =
                topic -> storage.getOrDefault(topic, Storage.VERBATIM).compacted();
        BitSet readCompacted = new BitSet();
        planned.consumers().stream()
                .filter(slot -> compacted.test(slot.subscription().topic()))
                .forEach(slot -> readCompacted.set(slot.firstProducer(), slot.firstProducer() + slot.producers()));
        return planned.producers().stream()
                .filter(slot -> compacted.test(slot.topic()) || readCompacted.get(slot.id()))
                .collect(Collectors.toMap(ProducerSlot::id, ProducerSlot::topic));
    }

    /** Looks for repeats again, since the system may compress where the driver's file does not say so. */
    private SendSettings traffic(Topology planned, Collection<Storage> topics, @Nullable Long stampKey) {
        Storage storage = topics.stream()
                .max(Comparator.comparingInt(Storage::compressedBatchBytes))
                .orElse(Storage.VERBATIM);
        RepeatedPayloads.refusal(spec.resolved(), storage).ifPresent(refusal -> {
            throw new BenchmarkException(refusal);
        });
        boolean renewsFiller = storage.compressedBatchBytes() > 0
                && !spec.workload().flag("repeatPayload").orElse(false);
        return new SendSettings(
                spec.payloads(),
                workload.messageSize(),
                workload.randomBytesRatio(),
                workload.payloadPoolSize(),
                spec.seed(),
                stampKey,
                workload.keyDistributor(),
                workload.maxInFlight(),
                planned.producers().size(),
                workload.variety(),
                storage.compressedBatchBytes(),
                renewsFiller
                        ? FillerPayloads.alphabet(spec.workload(), spec.payloads())
                                .orElse(null)
                        : null,
                compactedTopics,
                stampPlace == StampPlace.HEADER,
                workload.arrivals());
    }

    public void delete() throws InterruptedException {
        if (topology != null) {
            fleet.onFirstSurvivor(
                    "cleaning up", limit, new MessagingCommand.Delete(ownTopics(topology), groups(topology)));
        }
    }

    private Created created(Topology planned, @Nullable Map<String, String> topicIds) {
        return new Created("", ownTopics(planned), groups(planned), List.of(), topicIds, false);
    }

    private static List<String> groups(Topology planned) {
        return planned.subscriptions().stream().map(Subscription::name).toList();
    }

    private List<String> ownTopics(Topology planned) {
        return workload.names().existing() ? List.of() : planned.topics();
    }

    /** A client would create a missing topic with the broker's defaults, and a new topic must hold nobody's data. */
    public static void checkNamedTopics(List<String> topics, boolean shouldExist, Fleet fleet, Duration limit)
            throws InterruptedException {
        List<String> wrong =
                fleet.onLead("looking for the topics", limit, new MessagingCommand.FindUnexpected(topics, shouldExist));
        if (!wrong.isEmpty()) {
            throw new BenchmarkException(
                    shouldExist
                            ? "these topics do not exist: " + String.join(", ", wrong)
                                    + "; create them, or name them under newTopics"
                            : "these topics already exist: " + String.join(", ", wrong)
                                    + "; choose other names, name them under existingTopics, or if a run left them, use bin/benchmark clean");
        }
    }

    private ReadSettings reading() {
        NamedTopics.Start start =
                workload.onlyReadsExisting() ? NamedTopics.Start.OLDEST_PAUSED : NamedTopics.Start.NEWEST;

        return new ReadSettings(
                workload.pacing().consumerRate(),
                workload.groupsApart(),
                workload.figuresPerPartition(),
                workload.names().existing() ? start : null,
                spec.seed(),
                singlesOutConsumers);
    }

    private void createTopics(List<String> topics) throws InterruptedException {
        listener.step("creating topics");
        long start = System.nanoTime();
        if (!workload.names().existing()) {
            fleet.onLeadDespiteQuotas(
                    "creating topics",
                    limit,
                    new MessagingCommand.CreateTopics(topics, workload.partitionsPerTopic(), patience.toMillis()));
        }
        listener.created("topics", topics.size(), Duration.ofNanos(System.nanoTime() - start));
    }

    private void create(String what, int count, Fleet.Call<Command.Done> call) throws InterruptedException {
        listener.step("creating " + what);
        long start = System.nanoTime();
        fleet.onEach("creating " + what, limit, call);
        listener.created(what, count, Duration.ofNanos(System.nanoTime() - start));
    }
}
