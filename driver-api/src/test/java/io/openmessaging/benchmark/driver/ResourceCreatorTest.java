package io.openmessaging.benchmark.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.openmessaging.benchmark.driver.ResourceCreator.CreationResult;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ResourceCreatorTest {
    private final List<List<Integer>> batches = new ArrayList<>();
    private final Set<Integer> failOnce = new HashSet<>();
    private final ResourceCreator<Integer, String> creator = new ResourceCreator<>(
            "topic",
            2,
            0,
            this::invoke,
            future -> new CreationResult<>(future.join(), !future.join().isEmpty()));

    @Test
    void resourcesAreCreatedInBatchesAndFailuresRejoinTheQueue() {
        failOnce.add(2);

        assertThat(creator.create(List.of(1, 2, 3, 4)).join()).containsExactlyInAnyOrder("r1", "r2", "r3", "r4");
        assertThat(batches).containsExactly(List.of(1, 2), List.of(3, 4), List.of(2));
    }

    @Test
    void anEmptyListCreatesNothing() {
        assertThat(creator.create(List.of()).join()).isEmpty();
        assertThat(batches).isEmpty();
    }

    @Test
    void anInterruptEndsItAndIsKept() {
        Thread.currentThread().interrupt();

        CompletableFuture<List<String>> created = creator.create(List.of(1));

        assertThat(Thread.interrupted()).isTrue();
        assertThatThrownBy(created::join).hasCauseInstanceOf(InterruptedException.class);
    }

    private Map<Integer, CompletableFuture<String>> invoke(List<Integer> batch) {
        batches.add(batch);
        return batch.stream()
                .collect(Collectors.toMap(
                        id -> id, id -> CompletableFuture.completedFuture(failOnce.remove(id) ? "" : "r" + id)));
    }
}
