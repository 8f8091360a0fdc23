package io.openmessaging.benchmark.driver.kafka;

import io.openmessaging.benchmark.driver.kafka.client.OffsetCommits;
import io.openmessaging.benchmark.spi.Problem;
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

    private final KafkaDriverFile file;
    private final Map<String, String> consumer;
    private final List<Problem> problems = new ArrayList<>();

    private GroupRules(KafkaDriverFile file) {
        this.file = file;
        consumer = file.merged(KafkaDriverFile.CONSUMER);
    }

    static List<Problem> validate(KafkaDriverFile file) {
        GroupRules rules = new GroupRules(file);
        if (file.usesShareGroups()) {
            rules.checkShare();
        } else {
            rules.checkConsumer();
        }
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

    private void refuse(List<String> names, String reason) {
        names.stream()
                .filter(name -> !consumer.getOrDefault(name, "").isEmpty())
                .forEach(name -> problems.add(Problem.error(file.keyOf(KafkaDriverFile.CONSUMER, name), reason)));
    }
}
