package io.openmessaging.benchmark.driver.kafka.jmx;

import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.cluster.ClusterView;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.text.Numbers;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Compares the flushing that the driver file asks for with what the brokers did. Kafka has one meter for all logs, and
 * flushes after an append, never within one, so the check works out the fewest flushes that the policy can give.
 *
 * @param topicConfig as the topics had it at the end
 * @param flusherMillis null when the brokers do not tell
 * @param partitions of all the topics
 */
record FlushCheck(
        FlushPolicy asked,
        Map<String, String> topicConfig,
        @Nullable Long flusherMillis,
        int brokers,
        int topics,
        long partitions,
        int replicas,
        boolean hasJmx,
        List<FlushCounts> counts) {
    static final String NAME = "flush";
    /** Fewer than this cannot be told from a segment roll or two. */
    private static final int FEWEST_TELLING = 10;

    static FlushCheck of(
            KafkaDriverFile file, ClusterView cluster, Map<String, String> topicConfig, List<FlushCounts> counts) {
        return new FlushCheck(
                FlushPolicy.of(file.topicConfig()),
                topicConfig,
                cluster.flusherMillis().orElse(null),
                cluster.brokers().size(),
                cluster.topics().size(),
                (long) cluster.topics().size() * cluster.partitions(),
                Math.max(1, cluster.replicas()),
                !file.settings().texts(JmxAccess.ADDRESSES).isEmpty(),
                counts);
    }

    /** Empty when nothing was asked and nothing is known. */
    Optional<Check> judge() {
        // Kafka always describes flush.messages. Redpanda has none, and means something else by its flush.ms.
        if (!topicConfig.isEmpty() && !topicConfig.containsKey("flush.messages") && counts.isEmpty()) {
            return asked.flushes()
                    ? Optional.of(Check.unknown(
                            NAME,
                            "the file asks for " + asked
                                    + ", but this cluster's topics have no flush.messages, so it does not"
                                    + " flush by Kafka's rules; its vendor can say when it does"))
                    : Optional.empty();
        }
        FlushPolicy effective = FlushPolicy.of(topicConfig);
        if (!asked.flushes()) {
            return effective.flushes()
                    ? Optional.of(
                            Check.warn(
                                    NAME,
                                    "topicConfig asks for no flushing, but the topics have " + effective
                                            + " from the brokers' log.flush.interval settings; this run does not measure the page cache alone"))
                    : counts.isEmpty() ? Optional.empty() : Optional.of(judgeUnforced());
        }
        if (topicConfig.containsKey("flush.messages") && effective.isLaxerThan(asked)) {
            return Optional.of(
                    Check.fail(NAME, "the file asks for " + asked + ", but at the end the topics had " + effective));
        }
        if (counts.isEmpty()
                && asked.needsScheduler()
                && asked.messages() == FlushPolicy.NEVER
                && Objects.equals(flusherMillis, FlushPolicy.NEVER)) {
            return Optional.of(Check.fail(NAME, "nothing was flushed" + schedulerHint()));
        }
        if (counts.isEmpty()) {
            return Optional.of(Check.unknown(
                    NAME,
                    "the file asks for " + asked + ", but "
                            + (hasJmx
                                    ? "no broker answered over JMX; one that does"
                                    : "only the brokers' meters show flushes; listing their JMX ports under jmx")
                            + " would settle it" + schedulerHint()));
        }
        return Optional.of(judgeForced());
    }

    private Check judgeForced() {
        double least = Math.max(leastByCount(), leastByTime());
        String found = asked + ": " + observed();
        if (least >= FEWEST_TELLING
                && forced() < least
                && (total(FlushCounts::flushes) < least || forced() < least / 2)) {
            return Check.fail(NAME, found + ", where at least " + whole(least) + " were due" + schedulerHint());
        }
        if (least < FEWEST_TELLING || forced() < least) {
            return Check.unknown(
                    NAME, found + "; too few were due to tell, and a longer run would settle it" + schedulerHint());
        }
        if (!schedulerHint().isEmpty() && flusherMillis != null) {
            return Check.warn(NAME, found + schedulerHint());
        }
        if (counts.size() < brokers) {
            return Check.unknown(
                    NAME,
                    found + ", as asked, but on only " + counts.size() + " of " + brokers
                            + " brokers; JMX on the others would settle it");
        }
        return counts.stream().anyMatch(FlushCounts::inMemory)
                ? Check.warn(
                        NAME,
                        found
                                + ", but the logs are on tmpfs, where a flush does nothing; set embedded.logDirs to a disk")
                : Check.pass(NAME, found);
    }

    private Check judgeUnforced() {

        double rollsByTime = KafkaDriverFile.number(topicConfig.get("segment.ms"))
                .map(millis -> writingSeconds() * 1000 / Math.max(1, millis))
                .orElse(0.0);
        double segments = partitions * (1 + rollsByTime)
                + total(FlushCounts::bytes)
                        / KafkaDriverFile.number(topicConfig.get("segment.bytes"))
                                .orElse(1L << 30);
        // A roll flushes the old segment and the new one.
        double most = FEWEST_TELLING + 2.0 * replicas * segments + total(FlushCounts::appends) / 10;
        String found = "no flushing was asked for: " + observed();
        return forced() <= most || total(FlushCounts::appends) == 0
                ? Check.pass(NAME, found)
                : Check.warn(
                        NAME,
                        found + ", more than segment rolls explain; another topic on these brokers may be flushing");
    }

    /** The leaders' flushes alone, since a follower may take many batches in one append. */
    private double leastByCount() {
        double appends = total(FlushCounts::appends);
        if (asked.messages() <= 1) {
            return 0.9 * appends;
        }
        double messages = total(FlushCounts::messages);
        // A flush covers up to N - 1 messages and the batch that passes N, which tends to be a large one.
        return appends == 0 ? 0 : 0.5 * (messages / (asked.messages() - 1.0 + messages / appends) - partitions);
    }

    /** One partition of each topic at a time, since producers without keys stick to one, and a clean log is not flushed. */
    private double leastByTime() {
        if (!asked.needsScheduler()) {
            return 0;
        }
        // On time, a flush comes up to one period of the brokers' task late; that period may be as long as flush.ms.
        double periods = topics * writingSeconds() * 1000 / Math.max(10, 2.0 * asked.millis());
        double watchedReplicas = replicas * (double) counts.size() / Math.max(counts.size(), brokers);
        return 0.8 * Math.min(periods, total(FlushCounts::appends) / 2) * watchedReplicas;
    }

    private double writingSeconds() {
        return counts.stream().mapToDouble(FlushCounts::writingSeconds).max().orElse(0);
    }

    /** The fewest flushes that were not the metadata log's. */
    private double forced() {
        return counts.stream()
                .mapToDouble(one -> Math.max(0, one.flushes() - one.metadataRecords()))
                .sum();
    }

    private String observed() {
        double flushes = total(FlushCounts::flushes);
        String mean = flushes > 0
                ? String.format(Locale.ROOT, ", %.2f ms each", total(FlushCounts::flushMillis) / flushes)
                : "";
        return whole(forced()) + " flushes on all replicas for " + whole(total(FlushCounts::appends)) + " appends of "
                + whole(total(FlushCounts::messages)) + " messages (" + whole(flushes) + " with the metadata log's"
                + mean + ")" + restarts();
    }

    private String restarts() {
        List<String> restarted = counts.stream()
                .filter(FlushCounts::restarted)
                .map(one -> "broker-" + one.broker())
                .sorted()
                .toList();
        return restarted.isEmpty()
                ? ""
                : ", not counting what " + String.join(" and ", restarted)
                        + " did before restarting, which resets the meters";
    }

    private String schedulerHint() {
        return asked.schedulerProblem(Optional.ofNullable(flusherMillis))
                .map(problem -> "; " + problem)
                .orElse("");
    }

    private double total(ToDoubleFunction<FlushCounts> part) {
        return counts.stream().mapToDouble(part).sum();
    }

    private static String whole(double count) {
        return Numbers.count(Math.round(count));
    }
}
