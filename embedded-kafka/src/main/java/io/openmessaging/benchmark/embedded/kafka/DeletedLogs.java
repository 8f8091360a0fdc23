package io.openmessaging.benchmark.embedded.kafka;

import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.text.Quantities;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The partitions of deleted topics. A broker only renames their folders at first, and removes them a while later. */
final class DeletedLogs {
    private static final Logger LOG = LoggerFactory.getLogger(DeletedLogs.class);
    private static final Duration LIMIT = Timeouts.scaled(Duration.ofSeconds(70));

    private DeletedLogs() {}

    /** Each of the folders holds one for each broker. */
    static void awaitRemoval(List<Path> folders) throws InterruptedException {
        if (!Timeouts.pollUntil(LIMIT, 10, () -> !anyIn(folders))) {
            LOG.warn(
                    "The brokers have not removed an earlier run's data after {}, and may do so during this run;"
                            + " set embedded.fresh",
                    Quantities.format(LIMIT));
        }
    }

    static boolean anyIn(List<Path> folders) {
        return folders.stream()
                .map(Path::toFile)
                .flatMap(DeletedLogs::entries)
                .flatMap(DeletedLogs::entries)
                .anyMatch(partition -> partition.getName().endsWith("-delete"));
    }

    /** None for a plain file, or a folder that has just gone. */
    private static Stream<File> entries(File folder) {
        return Stream.ofNullable(folder.listFiles()).flatMap(Stream::of);
    }
}
