package io.openmessaging.benchmark.run.availability;

import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.value.KeyDistributor;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.PartitionActivity;
import io.openmessaging.benchmark.metrics.PartitionActivity.Stretch;
import io.openmessaging.benchmark.result.fault.Availability;
import io.openmessaging.benchmark.result.fault.Availability.Coverage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The availability of one stream's partitions, merged over the workers. */
final class StreamWatch {
    private final @Nullable String name;
    private final MessagingWorkload workload;
    private final SendCount sent;
    /** By subscription, or for the writes, and then by topic. */
    private final Map<Integer, Map<String, TopicWatch>> watches = new HashMap<>();

    private boolean calm = true;
    private long sentInCalm;
    private long calmUntilNanos;

    StreamWatch(@Nullable String name, MessagingWorkload workload, long intervalNanos) {
        this.name = name;
        this.workload = workload;
        this.sent = new SendCount(intervalNanos);
    }

    void add(Interval whole, boolean disturbed, BooleanSupplier takeRoom) {
        if (calm && disturbed) {
            calm = false;
            sentInCalm = sent.total();
            calmUntilNanos = sent.sendingUntilNanos();
            watches.values().forEach(topics -> topics.values().forEach(TopicWatch::endCalm));
        }
        Interval own = name == null ? whole : whole.streams().getOrDefault(name, whole);
        sent.add(own.index(), own.metrics().counter(Names.SENT));
        Map<TopicWatch, List<Stretch>> seen = new HashMap<>();
        own.snapshots().values().stream()
                .flatMap(snapshot -> snapshot.partitions().stream())
                .filter(activity -> activity.subscription() == PartitionActivity.WRITES || readsAsItIsWritten())
                .forEach(activity -> seen.computeIfAbsent(watch(activity), unused -> new ArrayList<>())
                        .addAll(activity.stretches()));
        seen.forEach((watch, stretches) -> {
            if (calm) {
                watch.learn(stretches);
            } else {
                watch.judge(stretches, takeRoom);
            }
        });
    }

    /** A backlog is read late on purpose. */
    private boolean readsAsItIsWritten() {
        return workload.producersPerTopic() > 0 && workload.backlogBytes() + workload.prefillBytes() == 0;
    }

    private TopicWatch watch(PartitionActivity activity) {
        return watches.computeIfAbsent(activity.subscription(), unused -> new TreeMap<>())
                .computeIfAbsent(
                        activity.topic(),
                        unused -> new TopicWatch(
                                sent,
                                workload.names().existing() ? 0 : workload.partitionsPerTopic(),
                                workload.keyDistributor() != KeyDistributor.NO_KEY));
    }

    List<Availability> describe(long loadEndNanos) {
        double rate = (sent.total() - sentInCalm) * 1e9 / Math.max(1, sent.sendingUntilNanos() - calmUntilNanos);
        List<Availability> all = new ArrayList<>();
        int first = workload.producersPerTopic() > 0 ? PartitionActivity.WRITES : 0;
        for (int subscription = first; subscription < workload.readingSubscriptions(); subscription++) {
            String group = subscription == PartitionActivity.WRITES
                    ? null
                    : workload.group(subscription).name();
            Map<String, TopicWatch> topics = watches.getOrDefault(subscription, Map.of());
            topics.forEach((topic, watch) -> all.add(new Availability(
                    name,
                    topic,
                    group,
                    watch.partitions(),
                    watch.showsEveryOutage(rate) ? Coverage.WHOLE : Coverage.PARTIAL,
                    watch.outages(loadEndNanos))));
            if (topics.size() < workload.topics()) {
                all.add(new Availability(name, "", group, 0, Coverage.NONE, List.of()));
            }
        }
        return all;
    }
}
