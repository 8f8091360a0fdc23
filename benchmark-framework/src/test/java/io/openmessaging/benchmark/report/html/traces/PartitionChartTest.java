package io.openmessaging.benchmark.report.html.traces;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.fault.Availability;
import io.openmessaging.benchmark.result.fault.Availability.Coverage;
import io.openmessaging.benchmark.result.fault.Availability.Outage;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import io.openmessaging.benchmark.study.Runs;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PartitionChartTest {
    @Test
    void aThousandPartitionsTakeAHundredRowsAndOneThatIsOutStillShows() {
        List<Outage> all = IntStream.range(0, 900)
                .mapToObj(partition -> new Outage(partition, 20, 25, true))
                .toList();
        RunResult result = Runs.of("Kafka")
                .run(1)
                .withAvailability(List.of(
                        new Availability("clicks", "a", "billing", 900, Coverage.WHOLE, all),
                        new Availability(
                                "orders", "b", null, 100, Coverage.WHOLE, List.of(new Outage(37, 5, 9, true)))))
                .withFaults(
                        List.of(),
                        List.of(SystemEvent.ofPartition(SystemEvent.Kind.LEADER_MOVED, "b", 37, "broker 2")
                                .at(9)));

        PartitionChart chart = PartitionChart.of(result).orElseThrow();

        assertThat(chart.topics()).containsEntry("orders", 900);
        assertThat(chart.reads()).hasSize(90);
        assertThat(chart.writes()).containsExactly(new PartitionChart.Bar(93, 5, 9, "partition 37"));
        assertThat(chart.leaders()).containsExactly(new PartitionChart.Bar(93, 9, 9, "partition 37 to broker 2"));
    }
}
