package io.openmessaging.benchmark.embedded.kafka;

import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.ServiceProvider;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.child.FreePorts;
import io.openmessaging.benchmark.spi.fault.FaultType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Starts a Kafka cluster on this machine. {@link ClusterRequest} lists the keys that it reads. */
public final class EmbeddedKafkaProvider implements ServiceProvider {
    @Override
    public String kind() {
        return "kafka";
    }

    @Override
    public List<FaultType> faultTypes() {
        return BrokerKills.TYPES;
    }

    @Override
    public Map<String, String> prepare(Settings request, Consumer<String> progress) {
        return Map.of(
                BrokerMain.VERSION, KafkaRelease.of(request).jars(progress).version());
    }

    @Override
    public Service start(Settings request, Path logs) {
        return Cluster.start(ClusterRequest.of(request), logs, FreePorts::find);
    }
}
