package io.openmessaging.benchmark.spi.child;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.text.Quantities;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;

/** One file system that an embedded service writes to, and whether it is about to fill. */
public final class Disk {
    /** The run looks once a second, and then has to stop its load and let replication catch up. */
    private static final long WARNING_SECONDS = 4;

    private static final long SECOND_NANOS = 1_000_000_000;

    private final Path folder;
    private final long reserveBytes;
    private final LongSupplier freeBytes;
    private long sampledAtNanos;
    private long sampledFreeBytes;
    private double fillBytesPerSecond;

    public Disk(Path folder, long totalBytes, LongSupplier freeBytes, long nowNanos) {
        this.folder = folder;
        this.reserveBytes = Math.min(1L << 30, totalBytes / 10);
        this.freeBytes = freeBytes;
        this.sampledAtNanos = nowNanos;
        this.sampledFreeBytes = freeBytes.getAsLong();
    }

    /** One for each file system, however many of the folders share it. */
    public static List<Disk> under(List<Path> folders) throws IOException {
        Map<FileStore, Disk> disks = new LinkedHashMap<>();
        for (Path folder : folders) {
            File file = folder.toFile();
            disks.putIfAbsent(
                    Files.getFileStore(folder),
                    new Disk(folder, file.getTotalSpace(), file::getUsableSpace, System.nanoTime()));
        }
        return List.copyOf(disks.values());
    }

    /** Throws unless the folder, which the key names, exists and can be written to. */
    public static void requireWritable(Path folder, String folderKey) {
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new BenchmarkException(folderKey + ": " + folder
                    + " is not a folder that this user can write to; create it, or name another");
        }
    }

    /** What can still be written, the reserve apart. */
    public long roomBytes() {
        return Math.max(0, freeBytes.getAsLong() - reserveBytes);
    }

    /** Says so when, at the latest speed, only the reserve will be left in a few seconds. The key names the folder. */
    public synchronized Optional<String> aboutToFill(long nowNanos, String folderKey) {
        long free = freeBytes.getAsLong();
        long elapsedNanos = nowNanos - sampledAtNanos;
        // Over a shorter time, one burst of writes would pass for a speed.
        if (elapsedNanos >= SECOND_NANOS / 2) {
            fillBytesPerSecond = Math.max(0, sampledFreeBytes - free) * (double) SECOND_NANOS / elapsedNanos;
            sampledAtNanos = nowNanos;
            sampledFreeBytes = free;
        }
        if (free >= reserveBytes + WARNING_SECONDS * fillBytesPerSecond) {
            return Optional.empty();
        }
        return Optional.of("The disk under " + folder + " is about to fill: " + Quantities.formatSize((double) free)
                + " is left, and "
                + Quantities.formatSize(fillBytesPerSecond)
                + " goes each second. Shorten the run, or name a larger disk in " + folderKey);
    }
}
