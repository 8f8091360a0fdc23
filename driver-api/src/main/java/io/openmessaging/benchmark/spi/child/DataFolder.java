package io.openmessaging.benchmark.spi.child;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Where an embedded service keeps its data when the user names no folder. */
public final class DataFolder {
    private DataFolder() {}

    /** Many systems keep the temporary folder in memory, where a flush costs nothing and the data crowds out heaps. */
    public static Path byDefault() {
        return onDisk(Path.of(System.getProperty("java.io.tmpdir")), Path.of("/var/tmp"));
    }

    static Path onDisk(Path usual, Path other) {
        return isInMemory(usual) && Files.isWritable(other) && !isInMemory(other) ? other : usual;
    }

    public static boolean isInMemory(Path folder) {
        try {
            return Stream.of("tmpfs", "ramfs")
                    .anyMatch(Files.getFileStore(folder).type()::equals);
        } catch (IOException e) {
            // Whoever writes there reports it.
            return false;
        }
    }
}
