package io.openmessaging.benchmark.driver.tiered.kafka;

import io.openmessaging.benchmark.driver.tiered.store.ObjectStore;
import io.openmessaging.benchmark.driver.tiered.store.StoreFailures;
import io.openmessaging.benchmark.driver.tiered.store.StoreSettings;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import software.amazon.awssdk.core.exception.SdkException;

/** Lists the objects that the brokers keep for a run's topics, as {@code TOPIC-ID/PARTITION/OFFSET-...}. Only reads. */
final class StoredObjects implements AutoCloseable {
    private static final Pattern NAME = Pattern.compile("(\\d{1,9})/0(\\d{19})-.*");

    private final Optional<StoreSettings> store;
    private final TieredTopics topics;
    private final Map<String, ObjectStore> folders = new ConcurrentHashMap<>();
    private volatile boolean seenAny;

    StoredObjects(Optional<StoreSettings> store, TieredTopics topics) {
        this.store = store;
        this.topics = topics;
    }

    /** The objects of segments that start before these offsets. None, when the file names no store. */
    Set<String> below(Offsets offsets) throws InterruptedException {
        Set<String> found = new HashSet<>();
        if (store.isEmpty()) {
            return found;
        }
        for (TopicDescription topic : topics.describe()) {
            for (String name : list(store.get(), topic)) {
                Matcher parts = NAME.matcher(name);
                if (parts.matches()) {
                    seenAny = true;
                    TopicPartition partition = new TopicPartition(topic.name(), Integer.parseInt(parts.group(1)));
                    if (Long.parseLong(parts.group(2)) < offsets.of(partition)) {
                        found.add(topic.name() + "/" + name);
                    }
                }
            }
        }
        return found;
    }

    /** Without this, an empty listing may only mean that the brokers keep their objects elsewhere. */
    boolean seenAny() {
        return seenAny;
    }

    private List<String> list(StoreSettings settings, TopicDescription topic) {
        try {
            return folders.computeIfAbsent(
                            topic.name() + "-" + topic.topicId(), folder -> ObjectStore.open(settings, folder))
                    .list("")
                    .toList();
        } catch (SdkException e) {
            throw new BenchmarkException(StoreFailures.explain(e, settings));
        }
    }

    @Override
    public void close() {
        folders.values().forEach(ObjectStore::close);
    }
}
