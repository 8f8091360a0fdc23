package io.openmessaging.benchmark.driver.kafka.capture;

import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.TopicAdmin;
import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.spi.Timeouts;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeConfigsOptions;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;

/** Reads the topic settings that shape a cluster's work, and that any cluster takes. */
final class PortableSettings {
    private static final Duration LIMIT = Timeouts.scaled(Duration.ofSeconds(15));
    private static final int TOPICS_PER_REQUEST = 250;
    private static final Pattern PORTABLE = Pattern.compile("cleanup\\.policy|compression\\.(type|\\w+\\.level)"
            + "|(max\\.message|index\\.interval|segment|retention)\\.bytes|(segment|retention|delete\\.retention|flush)\\.ms"
            + "|(min|max)\\.compaction\\.lag\\.ms|min\\.cleanable\\.dirty\\.ratio|flush\\.messages"
            + "|message\\.timestamp\\.type|min\\.insync\\.replicas");

    /** Kafka 4 refuses smaller segments. */
    private static final long LEAST_SEGMENT_BYTES = 1 << 20;

    private PortableSettings() {}

    /** Those that differ from Kafka's defaults, be it on the topic or on its brokers. */
    static Map<String, Map<String, String>> read(Admin admin, List<WatchedTopic> topics, Consumer<String> gaps)
            throws InterruptedException {
        Deadline deadline = new Deadline(LIMIT);
        Map<String, Map<String, String>> found = new HashMap<>();
        Set<String> refused = new TreeSet<>();
        Set<String> unanswered = new TreeSet<>();
        Set<String> leftOut = new TreeSet<>();
        for (int from = 0; from < topics.size(); from += TOPICS_PER_REQUEST) {
            List<ConfigResource> some =
                    topics.subList(from, Math.min(topics.size(), from + TOPICS_PER_REQUEST)).stream()
                            .map(topic -> new ConfigResource(ConfigResource.Type.TOPIC, topic.name))
                            .toList();
            var answers = admin.describeConfigs(some, new DescribeConfigsOptions().timeoutMs(deadline.millisLeft()));
            for (var answer : answers.values().entrySet()) {
                String topic = answer.getKey().name();
                try {
                    found.put(topic, portable(deadline.await(answer.getValue()), leftOut));
                } catch (ExecutionException e) {
                    (e.getCause() instanceof AuthorizationException ? refused : unanswered).add(topic);
                }
            }
        }
        if (!refused.isEmpty()) {
            gaps.accept("This user lacks the ACL DescribeConfigs on the topics " + TopicAdmin.some(refused)
                    + ", so their settings, such as compaction, are missing. Grant it, and capture again.");
        }
        if (!unanswered.isEmpty()) {
            gaps.accept("The brokers did not tell the settings of " + TopicAdmin.some(unanswered)
                    + ". Add those that matter to topicConfig.");
        }
        if (!leftOut.isEmpty()) {
            gaps.accept("Topic settings that another cluster may refuse are left out: " + String.join(", ", leftOut)
                    + ". Add those that matter to topicConfig.");
        }
        return found;
    }

    static Map<String, String> portable(Config config, Set<String> leftOut) {
        Map<String, String> kept = new TreeMap<>();
        for (ConfigEntry entry : config.entries()) {
            if (entry.isDefault()
                    || entry.isSensitive()
                    || entry.value() == null
                    || entry.value().isEmpty()) {
                continue;
            }
            boolean tooSmall = entry.name().equals("segment.bytes")
                    && KafkaDriverFile.number(entry.value()).orElse(0L) < LEAST_SEGMENT_BYTES;
            // Kafka 4 sets this default on every new cluster.
            boolean usual =
                    entry.name().equals("min.insync.replicas") && entry.value().equals("1");
            if (PORTABLE.matcher(entry.name()).matches() && !tooSmall) {
                if (!usual) {
                    kept.put(entry.name(), entry.value());
                }
            } else if (entry.source() == ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG) {
                leftOut.add(entry.name());
            }
        }
        return kept;
    }
}
