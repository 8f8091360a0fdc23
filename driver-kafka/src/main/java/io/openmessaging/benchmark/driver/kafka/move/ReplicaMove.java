package io.openmessaging.benchmark.driver.kafka.move;

import java.util.List;
import org.apache.kafka.common.TopicPartition;

/** One partition's replicas before and after. They differ in one broker, and the first of each is the preferred leader. */
record ReplicaMove(TopicPartition partition, List<Integer> from, List<Integer> to) {
    int gainer() {
        return to.stream().filter(broker -> !from.contains(broker)).findFirst().orElseThrow();
    }
}
