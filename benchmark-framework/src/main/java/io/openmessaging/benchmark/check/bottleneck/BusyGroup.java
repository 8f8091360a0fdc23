package io.openmessaging.benchmark.check.bottleneck;

import io.openmessaging.benchmark.config.ConsumerGroup;
import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Bottleneck.GroupLimit;
import io.openmessaging.benchmark.result.Bottleneck.Limit;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A group with a consumer that worked all the time, so that no faster system would have let it read more.
 *
 * @param behind whether it read less than there was
 * @param phrase its limit, the figures, and what it needs
 */
public record BusyGroup(GroupLimit limit, boolean behind, String phrase) {
    /** A consumer needs some time to fetch, and one that is never idle never catches up. */
    private static final double USABLE = 0.95;

    private static final double KEEPS_UP = 0.99;

    /** Of one stream's result. The prefix goes before each group's name. */
    public static List<BusyGroup> in(RunResult result, Phase phase, String prefix) {
        if (phase.is(Phase.Trait.PAUSES_CONSUMERS)) {
            return List.of();
        }
        return result.messaging().namedGroups().stream()
                .filter(group -> phase.amount(Names.BUSIEST_CONSUMER + group.source()) >= Sign.FULL_PERCENT)
                .map(group -> of(prefix, group, result.messaging(), phase))
                .toList();
    }

    private static BusyGroup of(String prefix, ConsumerGroup group, MessagingWorkload workload, Phase phase) {
        double read = phase.amount(Names.CONSUME_RATE + group.source());
        double offered = phase.amount(Names.PUBLISH_RATE);
        double meanSeconds = Objects.requireNonNull(group.processing()).meanNanos() / 1e9;
        double working =
                phase.amount(Names.PROCESSING_NANOS + group.source()) / 1e9 / phase.seconds() / workload.topics();
        // A group with a little time to spare may end on a queue that it would have worked off.
        boolean spare = phase.amount(Names.BUSIEST_CONSUMER + group.source()) < 100 * USABLE;
        boolean outrun = read < (spare ? USABLE : KEEPS_UP) * offered;
        Integer partitions = workload.names().existing() ? null : workload.partitionsPerTopic();
        GroupLimit limit = size(
                prefix + group.name(),
                group.consumers(),
                partitions,
                working,
                outrun ? offered * meanSeconds / workload.topics() : 0);
        String figures = (outrun
                        ? "it read " + Numbers.number(read) + " of " + Numbers.number(offered)
                        : "it read " + Numbers.number(read))
                + " msg/s at " + Numbers.number(meanSeconds * 1e3) + " ms each";
        return new BusyGroup(limit, outrun || phase.is(Phase.Trait.DRAINS), words(limit, figures, working));
    }

    /**
     * @param working how many consumers were at work, on average
     * @param load how many the rate would keep at work; 0 when the group kept up
     */
    private static GroupLimit size(
            String name, int consumers, @Nullable Integer partitions, double working, double load) {

        int least = (int) Math.ceil(load / USABLE);
        if (partitions == null || working * USABLE > partitions) {
            boolean allWork = working >= consumers * Sign.FULL_PERCENT / 100;
            return new GroupLimit(
                    name,
                    List.of(allWork ? Limit.CONSUMERS : Limit.SKEW),
                    consumers,
                    partitions,
                    allWork && load > 0 ? Math.max(least, consumers + 1) : null,
                    null);
        }
        // The consumer with the most partitions is the first to be full.
        double fullAt = partitions / Math.ceil((double) partitions / consumers);
        if (Math.max(working, load) < fullAt * Sign.FULL_PERCENT / 100) {
            return new GroupLimit(name, List.of(Limit.SKEW), consumers, partitions, null, null);
        }
        List<Limit> limits = consumers == partitions
                ? List.of(Limit.PARTITIONS, Limit.CONSUMERS)
                : List.of(consumers > partitions ? Limit.PARTITIONS : Limit.CONSUMERS);
        if (load <= USABLE * fullAt) {
            return new GroupLimit(name, limits, consumers, partitions, null, null);
        }
        int neededPartitions = Math.max(partitions, least);
        double eachCanTake = Math.max(1, Math.floor(neededPartitions * USABLE / load));
        return new GroupLimit(
                name, limits, consumers, partitions, (int) Math.ceil(neededPartitions / eachCanTake), neededPartitions);
    }

    private static String words(GroupLimit limit, String figures, double working) {
        String group = "group " + limit.group();
        if (limit.limits().contains(Limit.SKEW)) {
            return "the busiest consumer of " + group + " (" + figures + ", with only " + Numbers.number(working)
                    + " of its " + limit.consumers()
                    + " consumers at work); spread the messages over more keys or partitions";
        }
        String what = count(limit.consumers(), "consumer") + " of " + group;
        if (limit.limits().contains(Limit.PARTITIONS)) {
            int partitions = Objects.requireNonNull(limit.partitions());
            what = count(partitions, "partition")
                    + (limit.limits().contains(Limit.CONSUMERS)
                            ? " and " + what
                            : ", on which only " + partitions + " of the " + what + " can work");
        }
        List<String> needs = new ArrayList<>();
        if (limit.neededPartitions() != null && !limit.neededPartitions().equals(limit.partitions())) {
            needs.add(count(limit.neededPartitions(), "partition"));
        }
        if (limit.neededConsumers() != null && limit.neededConsumers() > limit.consumers()) {
            needs.add(count(limit.neededConsumers(), "consumer"));
        }
        return "the " + what + " (" + figures + ")"
                + (needs.isEmpty() ? "" : "; it needs at least " + String.join(" and ", needs));
    }

    private static String count(int number, String thing) {
        return Numbers.count(number) + " " + thing + (number == 1 ? "" : "s");
    }
}
