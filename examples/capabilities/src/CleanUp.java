package capabilities;

import static capabilities.Library.client;

import io.openmessaging.benchmark.spi.CleansUp;
import io.openmessaging.benchmark.spi.IdentifiesSystem;
import io.openmessaging.benchmark.spi.NamedTopics;
import java.util.List;
import java.util.Set;

/**
 * {@code CleansUp} deletes a run's topics and subscriptions at its end, or later under {@code clean}. With {@code
 * IdentifiesSystem}, {@code clean} spares another system; with its {@code topicIds}, also another's topic of the same
 * name. {@code NamedTopics} serves workloads that name their topics, which may hold data that is not the run's.
 */
class CleanUp implements CleansUp, IdentifiesSystem, NamedTopics {
    @Override
    public void delete(List<String> topics, List<String> subscriptions) {
        client.deleteIfPresent(subscriptions);
        client.deleteIfPresent(topics);
    }

    @Override
    public String system() {
        return client.clusterId();
    }

    @Override
    public Set<String> existing(List<String> topics) {
        return client.existing(topics);
    }

    @Override
    public void startConsumersAt(Start start) {
        client.startAtOldestAndPaused(start == Start.OLDEST_PAUSED);
    }
}
