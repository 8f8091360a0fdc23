package io.openmessaging.benchmark.config.workload;

import static io.openmessaging.benchmark.config.MessagingKeys.CONSUMER_BACKLOG_SIZE;
import static io.openmessaging.benchmark.config.MessagingKeys.EXPIRE_BACKLOG;
import static io.openmessaging.benchmark.config.MessagingKeys.MAX_BYTES;
import static io.openmessaging.benchmark.config.MessagingKeys.MAX_COUNT;
import static io.openmessaging.benchmark.config.MessagingKeys.MESSAGE_COUNT;
import static io.openmessaging.benchmark.config.MessagingKeys.PREFILL;
import static io.openmessaging.benchmark.config.MessagingKeys.PRODUCERS_PER_TOPIC;
import static io.openmessaging.benchmark.config.MessagingKeys.PRODUCER_RATE;
import static io.openmessaging.benchmark.config.MessagingKeys.RETENTION;
import static io.openmessaging.benchmark.config.MessagingKeys.TEST_DURATION;
import static io.openmessaging.benchmark.config.MessagingKeys.TOPICS;

import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.TopicNames;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.input.Values;
import io.openmessaging.benchmark.config.value.Price;
import io.openmessaging.benchmark.config.value.Rate;
import io.openmessaging.benchmark.config.value.Warmup;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Completes a workload of producers and consumers, and refuses what cannot run. */
final class MessagingRules {

    private static final long GIB = 1L << 30;

    private final WorkloadDraft draft;
    private final PayloadFiles files;

    MessagingRules(WorkloadDraft draft, PayloadFiles files) {
        this.draft = draft;
        this.files = files;
    }

    Optional<Workload> resolve() {
        new TopicRules(draft).apply();
        checkRanges();
        convertOmbUnits();
        List<byte[]> payloads = new PayloadRules(draft, files).resolve();
        RateRules rates = new RateRules(draft);
        rates.read();
        NamedGroupRules.check(draft);
        ArrivalRules arrivals = new ArrivalRules(draft);
        arrivals.checkBursts();
        // After a misspelt key or a bad value, the rules between keys would report only its echoes.
        if (draft.isValid()) {
            applyDefaults();
        }
        if (!draft.isValid()) {
            return Optional.empty();
        }
        MessagingWorkload workload = MessagingWorkload.of(draft.values());
        checkMix(workload);
        rates.checkMix(workload);
        arrivals.checkMix(workload);
        checkTotals(workload);

        checkRetention(workload);
        return draft.isValid() ? Optional.of(Workload.of(draft.finish(), payloads)) : Optional.empty();
    }

    private void checkRanges() {
        // Only now is it known whether a list of names stands in for it.
        if (draft.values()
                .find(TOPICS)
                .filter(topics -> topics < 1 || topics > MAX_COUNT)
                .isPresent()) {
            draft.error(
                    "topics",
                    "topics: " + draft.writtenText("topics") + " is out of range; write a value from 1 to "
                            + MAX_COUNT);
        }
        draft.values()
                .number(Price.KEY)
                .filter(price -> price <= 0)
                .ifPresent(price -> draft.error(Price.KEY, "the price must be above 0"));
        draft.resolveWarmup();
        Stream.of("testDuration", "sampleInterval", "settleTimeout", "stallTimeout")
                .forEach(key -> draft.values().duration(key).ifPresent(duration -> draft.requireOnGrid(key, duration)));
        Stream.of("sampleInterval", "stallTimeout")
                .filter(key ->
                        draft.values().duration(key).filter(Duration::isZero).isPresent())
                .forEach(key -> draft.error(key, key + " cannot be 0; write 50ms or more"));
    }

    private void convertOmbUnits() {
        for (String key : List.of("testDuration", "warmupDuration")) {
            ombAmount(key + "Minutes", key).ifPresent(minutes -> {
                Duration duration = Duration.ofMillis(Math.round(minutes * 60_000));
                draft.requireOnGrid(key + "Minutes", duration);
                draft.put(key, Quantities.format(duration));
            });
        }
        ombAmount("consumerBacklogSizeGB", "consumerBacklogSize")
                .ifPresent(size -> draft.put("consumerBacklogSize", Values.compact((long) Math.ceil(size * GIB))));
    }

    private Optional<Double> ombAmount(String ombKey, String key) {
        Optional<Double> amount = draft.values().number(ombKey);
        // As a number, 5m would be five million minutes.
        if (amount.isPresent() && draft.writtenText(ombKey).matches(".*\\p{L}")) {
            draft.error(ombKey, ombKey + " takes a bare number; for a value with a unit, write " + key);
            return Optional.empty();
        }
        if (amount.isPresent() && draft.values().has(key)) {
            double other = key.endsWith("Size")
                    ? (double) draft.whole(CONSUMER_BACKLOG_SIZE) / GIB
                    : draft.writtenText(key).equalsIgnoreCase(Warmup.AUTO)
                            ? -1
                            : draft.values().duration(key).orElseThrow().toMillis() / 60_000.0;
            if (Math.abs(other - amount.get()) > 1e-6) {
                draft.error(key, key + " and " + ombKey + " disagree; keep one of them");
            }
        }
        return amount;
    }

    private void applyDefaults() {
        boolean consumeOnly = draft.whole(PRODUCERS_PER_TOPIC) == 0;
        boolean endsByItself = consumeOnly || draft.whole(MESSAGE_COUNT) > 0;
        if (consumeOnly) {
            dropPacing();
        }
        if (endsByItself) {
            draft.putIfAbsent("producerRate", "max");
        }
        // Whoever names a topic and an amount expects it to hold just that.
        boolean exactAmount = TopicNames.of(draft.values()).count() > 0 && (endsByItself || draft.whole(PREFILL) > 0);
        draft.putIfAbsent(Warmup.KEY, exactAmount ? "0s" : Warmup.AUTO);
        draft.putIfAbsent("testDuration", "0s");
        draft.putIfAbsent("consumerBacklogSize", 0);
        if (!draft.values().has("messageSize") && !onlyReadsExisting()) {
            draft.error("messageSize", "messageSize is missing; write the payload's size, such as messageSize: 1024");
        }
        if (!draft.values().has("producerRate")) {
            draft.error(
                    "producerRate",
                    "producerRate is missing; write messages a second (producerRate: 10000),"
                            + " max for flat out, or 0 to search for the highest rate");
        }
        if (!endsByItself && draft.values().find(TEST_DURATION).orElseThrow().isZero()) {
            draft.error(
                    draft.isWritten("testDurationMinutes") ? "testDurationMinutes" : "testDuration",
                    "the test has no length, and would never end; write testDuration: 1m, or a messageCount");
        }
        if (!draft.isWritten("subscriptionsPerTopic") && !draft.isWritten("groups")) {
            draft.warning(
                    "subscriptionsPerTopic",
                    "subscriptionsPerTopic is absent, so nothing is consumed, as in OMB;"
                            + " write 1 to consume, or 0 to say that this is meant");
        }
    }

    /** A run without producers sends only its warm-up and its prefill, and those go flat out. */
    private void dropPacing() {
        boolean paced = draft.values()
                .find(PRODUCER_RATE)
                .map(Rate::parse)
                .filter(rate -> rate.kind() == Rate.Kind.FIXED)
                .isPresent();
        if (paced) {
            draft.warning("producersPerTopic", "without producers, producerRate is ignored");
        }
        draft.put("producerRate", "max");
        if (onlyReadsExisting()) {
            if (!Warmup.of(draft.values()).isNone()) {
                draft.warning("producersPerTopic", "a run that sends nothing has no warm-up");
                draft.remove("warmupDurationMinutes");
            }
            draft.put(Warmup.KEY, "0s");
        }
    }

    private boolean onlyReadsExisting() {
        return TopicNames.of(draft.values()).existing()
                && draft.whole(PRODUCERS_PER_TOPIC) == 0
                && draft.whole(PREFILL) == 0;
    }

    private void checkMix(MessagingWorkload workload) {
        boolean backlog = workload.backlogBytes() > 0;
        boolean prefill = workload.prefillBytes() > 0;
        boolean counted = workload.messageCount() > 0;
        boolean search = workload.rate().kind() == Rate.Kind.SEARCH;
        boolean scaled = workload.pacing().scale().searched();
        boolean noProducers = workload.producersPerTopic() == 0;
        String backlogKey = draft.isWritten("consumerBacklogSizeGB") ? "consumerBacklogSizeGB" : "consumerBacklogSize";
        draft.refuse(
                noProducers && !prefill && (!workload.names().existing() || workload.readingSubscriptions() == 0),
                "producersPerTopic",
                "producersPerTopic is 0, so there is nothing to consume; write 1 or more, or add prefill: 200MiB, or name existingTopics to read");
        draft.refuse(
                noProducers && counted,
                "messageCount",
                "messageCount counts what producers send, and there are none; remove it, since prefill sets the amount");
        draft.refuse(
                (backlog || prefill) && workload.readingSubscriptions() == 0,
                backlog ? backlogKey : "prefill",
                "a backlog or prefill needs consumers; write 1 or more for subscriptionsPerTopic and consumerPerSubscription");
        draft.refuse(
                backlog && noProducers && !prefill,
                backlogKey,
                "a backlog needs producers; remove " + backlogKey + " to read what the topics hold");
        draft.refuse(
                backlog && prefill, "prefill", "prefill and " + backlogKey + " both make a backlog; keep one of them");
        draft.refuse(
                backlog && counted,
                "messageCount",
                "messageCount cannot end a run with " + backlogKey
                        + "; remove it, and write testDuration for the hold");
        draft.refuse(
                search && (backlog || prefill || counted),
                scaled ? "scale" : "producerRate",
                (scaled ? "scale: search" : "producerRate 0") + " searches for the highest rate, which cannot go with "
                        + (backlog ? backlogKey : prefill ? "prefill" : "messageCount")
                        + (scaled ? "; write a number" : "; write a rate, or max"));
        if (workload.subscriptionsPerTopic() > 0 && workload.consumerPerSubscription() == 0) {
            draft.warning("consumerPerSubscription", "consumerPerSubscription is 0, so nothing is consumed");
        }
    }

    private void checkTotals(MessagingWorkload workload) {
        double topics = workload.topics();
        double perTopic = Math.max(Math.max(workload.partitionsPerTopic(), workload.producersPerTopic()), (double)
                workload.consumersPerTopic());
        draft.refuse(
                topics * perTopic > (double) MAX_COUNT,
                "topics",
                "over all topics, this makes more than " + MAX_COUNT
                        + " partitions, producers or consumers; ask for fewer");
        double seconds =
                (double) workload.warmup().stated().plus(workload.duration()).toSeconds();
        double messages =
                Math.max((double) workload.messageCount(), workload.rate().perSecond() * seconds);
        draft.refuse(
                messages * workload.messageSize() > (double) MAX_BYTES,
                "messageSize",
                "this run would send more than 2^60 bytes; lower its messageCount, rate, duration or messageSize");
    }

    private void checkRetention(MessagingWorkload workload) {
        draft.refuse(
                draft.values()
                        .find(RETENTION)
                        .filter(time -> time.toMillis() < 1)
                        .isPresent(),
                "retention",
                "write 1ms or more, or leave it out");
        draft.refuse(
                draft.values().find(EXPIRE_BACKLOG).orElse(false)
                        && workload.backlogBytes() + workload.prefillBytes() == 0,
                "expireBacklog",
                "there is no backlog to expire; add consumerBacklogSize or prefill");
    }
}
