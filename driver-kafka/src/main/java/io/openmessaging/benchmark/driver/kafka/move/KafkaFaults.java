package io.openmessaging.benchmark.driver.kafka.move;

import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.part.KafkaSession;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultContext;
import io.openmessaging.benchmark.spi.fault.FaultProvider;
import io.openmessaging.benchmark.spi.fault.FaultType;
import java.util.List;

/** The faults that need nothing but an admin client, and so work on any cluster. */
public final class KafkaFaults implements FaultProvider {
    @Override
    public List<FaultType> faultTypes() {
        return List.of(Reassign.TYPE);
    }

    public static FaultAction action(KafkaSession session, Fault fault, FaultContext context) {
        return new Reassign(
                fault.entry(),
                context.createdTopics(),
                session.admin(),
                session.file().adminProperties().getOrDefault(KafkaDriverFile.BOOTSTRAP_SERVERS, ""));
    }
}
