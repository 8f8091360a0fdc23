package io.openmessaging.benchmark.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class TimelineTest {
    @Test
    void aLongRunKeepsItsMeanRateAndItsWorstPercentile() {
        Timeline.Builder builder = new Timeline.Builder();
        for (int second = 0; second < 5000; second++) {
            builder.add(new Sample(
                    second,
                    1,
                    "measure",
                    Map.of("publish.rate", second % 2 * 100.0, "publish.p99Ms", second == 77 ? 900.0 : 1.0)));
        }
        Timeline timeline = builder.build();

        assertThat(timeline.stepSeconds()).isEqualTo(8);
        assertThat(timeline.series().get("publish.rate")).hasSize(625).containsOnly(50.0);
        assertThat(timeline.between("publish.p99Ms", 64, 88)).containsExactly(1, 900, 1);
    }
}
