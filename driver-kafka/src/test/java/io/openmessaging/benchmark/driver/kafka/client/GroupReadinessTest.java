package io.openmessaging.benchmark.driver.kafka.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.spi.Subscription;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class GroupReadinessTest {
    private static final Optional<Membership> HAS_ONE =
            Optional.of(new Membership("a", Set.of(new TopicPartition("t", 0))));

    @Test
    void aGroupThatCannotBeDescribedIsJudgedByThisWorkersConsumers() {
        Subscription alone = new Subscription("t", "sub", 1);
        Subscription shared = new Subscription("t", "sub", 2);

        assertThat(GroupReadiness.localLack(alone, 1, List.of(HAS_ONE))).isEmpty();
        assertThat(GroupReadiness.localLack(alone, 2, List.of(HAS_ONE))).contains("1 of 2 partitions are assigned");
        assertThat(GroupReadiness.localLack(shared, 2, List.of(HAS_ONE))).isEmpty();
        assertThat(GroupReadiness.localLack(shared, 1, List.of(HAS_ONE, Optional.empty())))
                .isPresent();
    }
}
