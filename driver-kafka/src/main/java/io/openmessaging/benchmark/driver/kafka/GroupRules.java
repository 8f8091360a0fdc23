package io.openmessaging.benchmark.driver.kafka;

import io.openmessaging.benchmark.driver.kafka.client.OffsetCommits;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Finds the consumer properties that Kafka refuses for the kind of group that a file asks for. */
final class GroupRules {
    private static final String PROTOCOL = "group.protocol";
    private static final List<String> CLASSIC_ONLY =
            List.of("partition.assignment.strategy", "heartbeat.interval.ms", "session.timeout.ms");
    private static final List<String> SHARE_ONLY = List.of("share.acknowledgement.mode", "share.acquire.mode");
    private static final List<String> NOT_FOR_SHARE =
            List.of(PROTOCOL, "group.remote.assignor", "group.instance.id", "interceptor.classes");

    private static final String POLL_RECORDS = "max.poll.records";
    private static final String POLL_INTERVAL = "max.poll.interval.ms";

    /** The brokers' default, which a client cannot see. */
    private static final long SHARE_LOCK_MS = 30_000;

    private final KafkaDriverFile file;
    private final Map<String, String> consumer;
    private final List<Problem> problems = new ArrayList<>();

    private GroupRules(KafkaDriverFile file) {
        this.file = file;
        consumer = file.merged(KafkaDriverFile.CONSUMER);
    }

    static List<Problem> validate(KafkaDriverFile file, Demand demand) {
        GroupRules rules = new GroupRules(file);
        if (file.usesShareGroups()) {
            rules.checkShare();
        } else {
            rules.checkConsumer();
        }
        rules.checkProcessing(demand.processingMs());
        return rules.problems;
    }

    private void checkShare() {
        refuse(CLASSIC_ONLY, "the brokers decide this for a share group; remove it");
        refuse(NOT_FOR_SHARE, "share consumers do not take this; remove it, or groupType: share");
        if (!consumer.getOrDefault(KafkaDriverFile.OFFSET_RESET, "latest").matches("earliest|latest")) {
            refuse(List.of(KafkaDriverFile.OFFSET_RESET), "a share group starts at earliest or latest");
        }
        if (consumer.containsKey(OffsetCommits.LINGER)) {
            problems.add(Problem.ignored(
                    file.keyOf(KafkaDriverFile.CONSUMER, OffsetCommits.LINGER),
                    "has no effect: share consumers acknowledge with each fetch"));
        }
    }

    private void checkConsumer() {
        refuse(SHARE_ONLY, "only share consumers take this; remove it, or add groupType: share");
        String protocol = consumer.getOrDefault(PROTOCOL, "classic");
        if (protocol.equalsIgnoreCase("consumer")) {
            refuse(CLASSIC_ONLY, "with group.protocol=consumer the brokers decide this; remove it");
        } else if (protocol.equalsIgnoreCase("classic")) {
            refuse(List.of("group.remote.assignor"), "needs group.protocol=consumer; add that, or remove this");
        }
    }

    /** An application would meet the same, so the run may go on. */
    private void checkProcessing(double messageMs) {
        long records = KafkaDriverFile.number(consumer.get(POLL_RECORDS)).orElse(500L);
        boolean share = file.usesShareGroups();
        long limitMs = share
                ? SHARE_LOCK_MS
                : KafkaDriverFile.number(consumer.get(POLL_INTERVAL)).orElse(300_000L);
        if (records * messageMs > limitMs) {
            problems.add(Problem.warning(
                    file.keyOf(KafkaDriverFile.CONSUMER, POLL_RECORDS),
                    "a full poll of " + records + " records takes " + Numbers.number(records * messageMs / 1e3)
                            + " s of processingTime, over "
                            + (share ? "a share group's usual lock" : POLL_INTERVAL) + " of "
                            + Numbers.number(limitMs / 1e3)
                            + " s, so a group that falls behind gets its records again; write "
                            + Math.max(1, (long) (limitMs / messageMs / 2))));
        }
    }

    private void refuse(List<String> names, String reason) {
        names.stream()
                .filter(name -> !consumer.getOrDefault(name, "").isEmpty())
                .forEach(name -> problems.add(Problem.error(file.keyOf(KafkaDriverFile.CONSUMER, name), reason)));
    }
}
