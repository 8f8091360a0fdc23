package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.MessagingKeys;
import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.config.value.Price;
import io.openmessaging.benchmark.spi.Key;
import java.util.List;
import java.util.stream.Stream;

/** The keys of a study file that describe its runs. Every other flag is a key too, under its name in camel case. */
public final class StudyKeys {
    private static final List<Key> LAYER = List.of(
            Key.of("drivers", Key.Type.TEXT_LIST, "Driver files."),
            Key.of("workloads", Key.Type.TEXT_LIST, "Workload files, or workloads written in place."),
            map("parameters", "Names of the study's own, with their values."),
            map("set", "Workload keys, driver keys after `driver.`, or parameters, with their values."),
            map("sweep", "The same keys, each with a list of values."),
            map("variants", "Names, each with the keys that it sets."),
            map("cases", "Names, each with the keys that it sets. A point must meet its objectives in all."),
            Key.of("minimize", Key.Type.TEXT_LIST, "Swept keys, or a figure, to choose the lowest by."),
            Key.of("maximize", Key.Type.TEXT_LIST, "The same, for the highest."),
            Key.of("frontier", Key.Type.TEXT_LIST, "Figures whose trade-off among the points is drawn."),
            map("labels", "Labels, stored with each result."),
            Key.of(Objective.KEY.name(), Key.Type.TEXT_LIST, "Bounds on figures, beside each workload's own."),
            Key.of("repeats", Key.Type.INTEGER, "Runs of each configuration."),
            Key.of("metric", Key.Type.TEXT, "The figure to compare."),
            Key.of("duration", Key.Type.DURATION, "The measured time."),
            Key.of("warmup", Key.Type.TEXT, "The warm-up: a duration, or `auto`."),
            Key.of(Price.KEY, Key.Type.TEXT, "What the system costs an hour."),
            Key.of("beforeEach", Key.Type.TEXT, "A command to run before each run."),
            map("at", "Times, each with a command."),
            Key.sections(
                    CommandFaults.KEY,
                    "In place of each workload's faults. Here they may be commands.",
                    MessagingKeys.FAULTS.children()),
            Key.of("commandTimeout", Key.Type.DURATION, "How long a command may take."));
    private static final Key SKIP = Key.of("skip", Key.Type.FLAG, "Leave the part out.");
    private static final Key QUESTION = Key.of("question", Key.Type.TEXT, "What the runs are to answer.");
    private static final Key FIGURES = Key.of("figures", Key.Type.TEXT_LIST, "Figures that the answer must also give.");

    static final List<Key> PART_QUICK = with(LAYER, SKIP);
    static final List<Key> PART = with(PART_QUICK, QUESTION, FIGURES, quick(PART_QUICK));

    private StudyKeys() {}

    /** The top level's, with the keys of the flags that only the command line knows. */
    public static List<Key> top(List<Key> flags) {
        List<Key> quick = with(LAYER, flags.toArray(Key[]::new));
        return with(
                quick,
                Key.of("title", Key.Type.TEXT, "The report's heading."),
                QUESTION,
                FIGURES,
                quick(quick),
                map("parts", "Names, each with the keys of one part."));
    }

    /** The keys that an entry of {@code parts} has. */
    public static List<Key> part() {
        return PART;
    }

    private static Key quick(List<Key> children) {
        return Key.section("quick", "What `--quick` changes.", children);
    }

    private static Key map(String name, String description) {
        return Key.section(name, description, List.of());
    }

    private static List<Key> with(List<Key> keys, Key... more) {
        return Stream.concat(keys.stream(), Stream.of(more)).toList();
    }
}
