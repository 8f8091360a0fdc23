package io.openmessaging.benchmark.analysis.choice;

import static io.openmessaging.benchmark.analysis.choice.PlantedSweep.OBJECTIVE;
import static io.openmessaging.benchmark.analysis.choice.PlantedSweep.partitions;
import static io.openmessaging.benchmark.analysis.choice.PlantedSweep.standings;
import static io.openmessaging.benchmark.analysis.choice.PlantedSweep.takes;
import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.analysis.choice.PointOutcome.Standing;
import io.openmessaging.benchmark.report.wording.ChoiceText;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How often a choice is right, and what it costs, over some hundreds of seeded runs. */
@Tag("long")
class NoisyChoiceIT {
    @TempDir
    Path folder;

    /** The point before the right one misses by a fifth, and runs vary by a tenth, so single runs mislead. */
    @Test
    void theFewestThatCarryTheLoadAreNamedIn19Of20NoisyTries() throws Exception {
        PlantedSweep sweep = new PlantedSweep(
                folder, OBJECTIVE + "sweep: {partitionsPerTopic: [1, 2, 3, 4, 5]}\nminimize: partitionsPerTopic");
        int right = 0;
        for (int seed = 0; seed < 20; seed++) {
            Random random = new Random(seed * 7919L);
            Choice choice = sweep.choose((run, system) -> {
                system.capacity = second -> 35 * partitions(run);
                takes(system, 120.0 / partitions(run) * Math.exp(0.1 * random.nextGaussian()));
            });
            right += choice.winner()
                            .filter(point -> point.point().values().equals(Map.of("partitionsPerTopic", "3")))
                            .isPresent()
                    ? 1
                    : 0;
        }
        assertThat(right).isGreaterThanOrEqualTo(19);
    }

    @Test
    void thirtySixPointsTakeAtMostHalfTheGridEvenWhenAllAreTied() throws Exception {
        PlantedSweep sweep = new PlantedSweep(folder, OBJECTIVE + """
                sweep: {partitionsPerTopic: [1, 2, 3, 4, 5, 6], messageSize: [101, 102, 103, 104, 105, 106]}
                minimize: endToEnd.avgMs
                """);
        Random random = new Random(1);
        Choice sloped = sweep.choose((run, system) -> {
            int steps = Math.abs(partitions(run) - 4)
                    + Math.abs(Integer.parseInt(run.swept().get("messageSize")) - 102);
            takes(system, 20 * Math.pow(1.25, steps) * Math.exp(0.05 * random.nextGaussian()));
        });
        Choice flat = sweep.choose((run, system) -> takes(system, 20 * Math.exp(0.05 * random.nextGaussian())));

        assertThat(ChoiceText.settings(sloped)).contains("--set partitionsPerTopic=4 --set messageSize=102");
        assertThat(standings(sloped)).contains(Standing.WORSE, Standing.MISSED);
        assertThat(flat.with(Standing.TIED)).hasSizeGreaterThan(25);
        assertThat(List.of(sloped, flat)).allSatisfy(choice -> {
            assertThat(choice.fullGrid()).isEqualTo(108);
            assertThat(choice.runs()).hasSizeLessThanOrEqualTo(54);
        });
    }
}
