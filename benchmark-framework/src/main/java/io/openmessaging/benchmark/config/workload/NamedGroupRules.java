package io.openmessaging.benchmark.config.workload;

import io.openmessaging.benchmark.config.ConsumerGroup;
import io.openmessaging.benchmark.config.MessagingKeys;
import io.openmessaging.benchmark.config.value.ProcessingTime;
import io.openmessaging.benchmark.spi.Settings;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Checks a workload's {@code groups}. */
final class NamedGroupRules {
    private static final int MAX_GROUPS = 1000;

    /** A name is part of its figures' names, where {@code topic-} starts those of a partition. */
    private static final Pattern NAME = Pattern.compile("(?!topic-\\d+$)\\w[\\w.-]{0,99}");

    private NamedGroupRules() {}

    static void check(WorkloadDraft draft) {
        if (!draft.values().has(MessagingKeys.GROUPS.name())) {
            return;
        }
        Map<String, Settings> groups = draft.values().get(MessagingKeys.GROUPS);
        draft.refuse(
                groups.size() > MAX_GROUPS,
                "groups",
                "there are over " + MAX_GROUPS + " named groups; for many like ones, write subscriptionsPerTopic");
        for (String key : List.of("subscriptionsPerTopic", "consumerPerSubscription")) {
            draft.refuse(draft.isWritten(key), key, key + " and groups both say who consumes; keep one of them");
            draft.remove(key);
        }
        groups.forEach((name, group) -> {
            draft.refuse(
                    !NAME.matcher(name).matches(),
                    "groups." + name,
                    "groups: '" + name
                            + "' cannot name a group; use up to 100 letters, digits, _, . and -, and not topic-N");
            group.find(ConsumerGroup.PROCESSING_TIME)
                    .ifPresent(time ->
                            draft.reporting("groups." + name + ".processingTime", () -> ProcessingTime.parse(time)));
        });
    }
}
