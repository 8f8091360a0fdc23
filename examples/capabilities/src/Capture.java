package capabilities;

import static capabilities.Library.client;

import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.capture.MessageSample;
import io.openmessaging.benchmark.spi.capture.SeenTopic;
import io.openmessaging.benchmark.spi.capture.TrafficWatch;
import io.openmessaging.benchmark.spi.capture.WatchesTraffic;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * {@code WatchesTraffic} serves {@code capture}, which finds the rates and bursts, merges like topics and writes the
 * file. A watch only reads. Override {@code imitate} where batching or compression decides what the system stores.
 */
class Capture implements WatchesTraffic {
    @Override
    public TrafficWatch watch(Settings file, Predicate<String> wanted) {
        return new TrafficWatch() {
            @Override
            public Map<String, Long> positions() {
                return client.messageCounts(wanted);
            }

            @Override
            public List<SeenTopic> describe(Consumer<String> gaps) {
                return client.messageCounts(wanted).keySet().stream()
                        .map(topic -> {
                            MessageSample sample = new MessageSample();
                            client.peek(topic, 1000).forEach(payload -> sample.add(null, payload.length, 0, 0));
                            return new SeenTopic(topic, 1, 1, 1, sample, Settings.EMPTY, Map.of());
                        })
                        .toList();
            }

            @Override
            public void close() {}
        };
    }
}
