package io.openmessaging.benchmark.run.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.worker.LocalWorker;
import io.openmessaging.benchmark.worker.Worker;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

final class WorkersTest {
    private static List<Worker> stations(int count) {
        return IntStream.range(0, count)
                .<Worker>mapToObj(i -> new LocalWorker("w" + i, Clock.SYSTEM))
                .toList();
    }

    @Test
    void rolesAreOmbs() {
        assertThat(IntStream.rangeClosed(2, 9)
                        .map(n -> Workers.split(stations(n), false).producing().size()))
                .containsExactly(1, 1, 2, 2, 3, 3, 4, 4);
        assertThat(IntStream.rangeClosed(2, 9)
                        .map(n -> Workers.split(stations(n), true).producing().size()))
                .containsExactly(1, 1, 2, 2, 2, 3, 3, 3);
    }

    @Property(seed = "1", tries = 200)
    void eachClientIsPlacedOnceAndNeverOnAMonitor(
            @ForAll @IntRange(min = 1, max = 9) int count,
            @ForAll @IntRange(max = 30) int clients,
            @ForAll boolean extra) {
        List<Worker> monitors = stations(2);
        Workers workers = Workers.split(stations(count), extra).withMonitors(monitors);
        List<Integer> ids = IntStream.range(0, clients).boxed().toList();

        Map<Worker, List<Integer>> hands = workers.deal(ids, workers.consuming());

        assertThat(workers.consuming().stream().map(hands::get).flatMap(List::stream))
                .containsExactlyInAnyOrderElementsOf(ids);
        assertThat(workers.monitors())
                .isEqualTo(monitors)
                .allMatch(monitor -> hands.get(monitor).isEmpty());
        hands.forEach((worker, hand) -> assertThat(workers.shareOf(worker, new Demand(1, 1, 0, clients, 1, 0))
                        .consumers())
                .isEqualTo(hand.size()));
    }
}
