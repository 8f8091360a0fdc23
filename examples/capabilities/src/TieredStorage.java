package capabilities;

import static capabilities.Library.client;

import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.storage.DescribesStorage;
import io.openmessaging.benchmark.spi.storage.Offloads;
import io.openmessaging.benchmark.spi.storage.Progress;
import io.openmessaging.benchmark.spi.storage.Retains;
import io.openmessaging.benchmark.spi.storage.Storage;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * With {@code Offloads}, a backlog is read only once it has moved to the cold tier. {@code Retains} takes a workload's
 * retention keys, and tells what retention removed from what was lost. {@code DescribesStorage} declares compression
 * and compaction, so that payloads vary enough and superseded messages are not lost ones. {@code offload} and {@code
 * expire} must not block.
 */
class TieredStorage implements Offloads, Retains, DescribesStorage {
    @Override
    public Progress offload(List<String> topics, long unread) {
        return until(client.offloadInBackground(topics));
    }

    @Override
    public Optional<String> stallCause() {
        return Optional.empty();
    }

    @Override
    public void retain(List<String> topics, Duration time, long bytes) {
        client.setRetention(topics, time, bytes);
    }

    @Override
    public Progress expire(List<String> topics) {
        return until(client.expireInBackground(topics));
    }

    @Override
    public Map<String, Long> removed(List<String> topics) {
        return client.firstOffsets(topics);
    }

    @Override
    public long deliveredOf(Map<String, Long> removed) {
        return client.deliveredBelow(removed);
    }

    @Override
    public Storage storage(Settings file) {
        return new Storage(0, file.flag("compact").orElse(false));
    }

    @Override
    public Map<String, Storage> storage(List<String> topics) {
        return topics.stream()
                .collect(Collectors.toMap(topic -> topic, topic -> new Storage(0, client.isCompacted(topic))));
    }

    static Progress until(long bytesLeft) {
        return bytesLeft == 0
                ? Progress.DONE
                : Progress.waiting(bytesLeft, Duration.ofSeconds(30), "is the tier down?");
    }
}
