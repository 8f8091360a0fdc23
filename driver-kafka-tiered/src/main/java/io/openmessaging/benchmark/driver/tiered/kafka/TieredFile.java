package io.openmessaging.benchmark.driver.tiered.kafka;

import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.version.KafkaSeries;
import io.openmessaging.benchmark.driver.kafka.version.VersionNeed;
import io.openmessaging.benchmark.driver.tiered.embedded.StoreEmbedding;
import io.openmessaging.benchmark.driver.tiered.store.StoreSettings;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A Kafka driver file with the keys for tiered storage. */
record TieredFile(Settings settings) {
    static final String REAL_STORE = "realStore";
    static final String TIERING = "tiering";
    private static final Duration BLIND_WAIT = Duration.ofMinutes(5);

    static final List<Key> KEYS = List.of(
            Key.section(
                    TIERING,
                    "Turns tiered storage on, and says how a backlog gets cold",
                    List.of(
                            Key.choice("dialect", "Whose topic settings to use", "kafka", "confluent"),
                            Key.choice(
                                    "offload",
                                    "Lower the local retention and wait, only wait, or do neither",
                                    "force",
                                    "wait",
                                    "none"),
                            Key.of("minWait", Key.Type.DURATION, "The least time before the read"))),
            StoreSettings.KEY,
            Key.section(
                    KafkaDriverFile.EMBEDDED,
                    "",
                    List.of(
                            StoreEmbedding.STORE_DIR,
                            Key.of(REAL_STORE, Key.Type.FLAG, "Point the embedded brokers at the file's own store"))));

    Dialect dialect() {
        return choice("dialect", "kafka").equals("confluent") ? Dialect.CONFLUENT : Dialect.KAFKA;
    }

    Map<String, String> topicConfig() {
        Map<String, String> topic = settings.properties(KafkaDriverFile.TOPIC);
        // Unless an offload is demanded, a compacted stream stays on the disks beside the others, as it must in Kafka.
        if (dialect() == Dialect.KAFKA
                && isCompacted(topic)
                && !choice("offload", "force").equals("force")) {
            topic.put(dialect().enable, "false");
        }
        topic.putIfAbsent(dialect().enable, "true");
        return topic;
    }

    private static boolean isCompacted(Map<String, String> topic) {
        return topic.getOrDefault("cleanup.policy", "").contains("compact");
    }

    boolean isTiered() {
        return Boolean.parseBoolean(topicConfig().get(dialect().enable));
    }

    boolean waitsForOffload() {
        return isTiered() && !choice("offload", "force").equals("none");
    }

    boolean forcesOffload() {
        return isTiered() && choice("offload", "force").equals("force");
    }

    Duration minWait() {
        return settings.section(TIERING)
                .duration("minWait")
                .orElse(waitsForOffload() && !dialect().tellsOffsets() ? BLIND_WAIT : Duration.ZERO);
    }

    /** Where the brokers keep their objects, if the file says. */
    Optional<StoreSettings> store() {
        return settings.has(StoreSettings.SECTION) ? Optional.of(StoreSettings.of(settings)) : Optional.empty();
    }

    boolean embedsOnRealStore() {
        return settings.section(KafkaDriverFile.EMBEDDED).flag(REAL_STORE).orElse(false);
    }

    /** Confluent's tiering has versions of its own. */
    List<VersionNeed> versionNeeds(Demand demand) {
        List<VersionNeed> needs = new ArrayList<>();
        if (dialect() != Dialect.KAFKA) {
            return needs;
        }
        needs.add(new VersionNeed("tiered storage", new KafkaSeries(3, 6), "a driver file without it"));
        if (forcesOffload() && demand.backlogBytes() > 0) {
            needs.add(new VersionNeed(
                    "a forced offload, which has retention roll the active segments,",
                    new KafkaSeries(3, 7),
                    "add --set driver.tiering.offload=wait, and keep the producers writing"));
        }
        if (settings.section(KafkaDriverFile.EMBEDDED).texts("logDirs").size() > 1) {
            needs.add(new VersionNeed("tiered storage on several embedded.logDirs", new KafkaSeries(3, 8), "name one"));
        }
        return needs;
    }

    /** What the plain Kafka driver does not check. */
    List<Problem> validate() {
        List<Problem> problems = new ArrayList<>();
        store().ifPresent(store -> problems.addAll(store.validate()));
        if (embedsOnRealStore() && store().isEmpty()) {
            problems.add(Problem.error("embedded." + REAL_STORE, "there is no store to use; add a store: section"));
        }
        if (!isTiered()) {
            problems.add(
                    Problem.warning(
                            "topicConfig." + dialect().enable,
                            isCompacted(topicConfig())
                                    ? "Kafka cannot tier a compacted topic, so this one stays on the disks"
                                    : "tiering is off, so a backlog will be read from local disk and fail the remote-reads check"));
        } else if (dialect() == Dialect.KAFKA && isCompacted(topicConfig())) {
            problems.add(
                    Problem.error("topicConfig.cleanup.policy", "Kafka cannot tier a compacted topic; use delete"));
        }
        // What retention removed is counted by offsets, which transaction markers take too, and share consumers omit.
        KafkaDriverFile clients = new KafkaDriverFile(settings);
        if (clients.usesTransactions() || clients.usesShareGroups()) {
            problems.add(
                    Problem.error(
                            clients.usesShareGroups() ? KafkaDriverFile.GROUP_TYPE : "requestsPerTransaction",
                            "tiering takes neither transactions nor share groups, since it counts messages by their offsets; remove this, or tiering"));
        }
        if (minWait().isNegative() || minWait().toDays() > 1) {
            problems.add(Problem.error(TIERING + ".minWait", "write a duration from 0 to 1d"));
        }
        return problems;
    }

    private String choice(String key, String fallback) {
        return settings.section(TIERING).text(key).orElse(fallback).toLowerCase(Locale.ROOT);
    }
}
