package io.openmessaging.benchmark.config.workload;

import static io.openmessaging.benchmark.config.MessagingKeys.FIGURES_PER_PARTITION;
import static io.openmessaging.benchmark.config.MessagingKeys.PARTITIONS_PER_TOPIC;
import static io.openmessaging.benchmark.config.MessagingKeys.PREFILL;
import static io.openmessaging.benchmark.config.MessagingKeys.PRODUCERS_PER_TOPIC;
import static io.openmessaging.benchmark.config.MessagingKeys.SUBSCRIPTIONS_PER_TOPIC;
import static io.openmessaging.benchmark.config.MessagingKeys.TOPICS;

import io.openmessaging.benchmark.config.TopicNames;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks the topics that a workload names, and counts them. */
final class TopicRules {
    private static final Pattern LEGAL = Pattern.compile("[^\\s\\p{Cntrl}]{1,249}");
    private static final List<String> EXISTING = List.of("existingTopics", "produceTopics", "consumeTopics");
    private static final int MAX_PARTITIONS_APART = 1000;

    private final WorkloadDraft draft;

    TopicRules(WorkloadDraft draft) {
        this.draft = draft;
    }

    /** Comes before the range checks, since forks write {@code topics: 0} beside their lists. */
    void apply() {
        List<String> written = Stream.concat(Stream.of("newTopics"), EXISTING.stream())
                .filter(this::isListed)
                .toList();
        TopicNames names = TopicNames.of(draft.values());
        if (!written.isEmpty()) {
            checkNames(written, names);
            long asked = draft.whole(TOPICS);
            if (draft.isWritten("topics") && asked != 0 && asked != names.count()) {
                draft.error("topics", "topics is " + asked + ", but " + names.count() + " are named; remove topics");
            }
            draft.put("topics", names.count());
            if (names.existing() && draft.isWritten("partitionsPerTopic")) {
                draft.warning(
                        "partitionsPerTopic",
                        "partitionsPerTopic is ignored, since existing topics are used as they are");
            }
        }
        if (draft.values().find(FIGURES_PER_PARTITION).orElse(false)
                && (double) draft.whole(TOPICS) * (double) draft.whole(PARTITIONS_PER_TOPIC) > MAX_PARTITIONS_APART) {
            draft.error(
                    "figuresPerPartition",
                    "figuresPerPartition takes at most " + MAX_PARTITIONS_APART + " partitions; remove it");
        }
    }

    private boolean isListed(String key) {
        if (draft.values().texts(key).isEmpty()) {
            draft.remove(key);
        }
        return draft.values().has(key);
    }

    private void checkNames(List<String> keys, TopicNames names) {
        String first = keys.get(0);
        if (first.equals("newTopics") && keys.size() > 1) {
            draft.error(first, "newTopics cannot go with " + keys.get(1) + "; keep one of them");
        }
        keys.forEach(key -> draft.values().texts(key).stream()
                .filter(name -> !LEGAL.matcher(name).matches())
                .forEach(name -> draft.error(
                        key, key + ": '" + name + "' is not a topic name; write a list, or names joined by commas")));
        if (Set.copyOf(names.written()).size() < names.written().size()
                || Set.copyOf(names.read()).size() < names.read().size()) {
            draft.error(first, first + " names a topic twice; name each once");
        }
        boolean writes = draft.whole(PRODUCERS_PER_TOPIC) > 0 || draft.whole(PREFILL) > 0;
        boolean reads = draft.whole(SUBSCRIPTIONS_PER_TOPIC) > 0;
        if ((writes && names.written().size() < names.count())
                || (reads && names.read().size() < names.count())) {
            draft.error(
                    keys.get(keys.size() - 1),
                    "each of consumeTopics is to get what is sent to its counterpart in produceTopics, so the lists must be equally long; to use one side only, set producersPerTopic or subscriptionsPerTopic to 0");
        }
    }
}
