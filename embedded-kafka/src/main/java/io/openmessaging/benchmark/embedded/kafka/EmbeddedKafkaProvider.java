package io.openmessaging.benchmark.embedded.kafka;

import io.openmessaging.benchmark.embedded.kafka.fault.BrokerFaults;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.ServiceProvider;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.child.FreePorts;
import io.openmessaging.benchmark.spi.fault.FaultType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts a Kafka cluster on this machine. {@link ClusterRequest} lists the keys that it reads. */
public final class EmbeddedKafkaProvider implements ServiceProvider {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedKafkaProvider.class);

    @Override
    public String kind() {
        return "kafka";
    }

    @Override
    public List<FaultType> faultTypes() {
        return BrokerFaults.TYPES;
    }

    /** Also fetches the release of an upgrade, so that no run waits for a download. */
    @Override
    public Optional<String> faultProblem(Settings request, Fault fault, List<Fault> earlier) {
        ClusterRequest cluster = ClusterRequest.of(request);
        Optional<KafkaRelease> upgrade;
        try {
            upgrade = BrokerFaults.upgrade(fault).map(KafkaRelease::numbered);
        } catch (BenchmarkException e) {
            return Optional.of(BenchmarkException.describe(e));
        }
        Optional<String> problem = BrokerFaults.problem(
                fault,
                earlier,
                cluster.brokers(),
                cluster.replicationFactor(),
                cluster.release().jars(LOG::info).version());
        if (problem.isEmpty()) {
            upgrade.ifPresent(release -> release.jars(LOG::info));
        }
        return problem;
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
