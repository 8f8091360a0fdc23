package io.openmessaging.benchmark.embedded.kafka;

import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;

/** One file system that brokers write to, and whether it is about to fill. */
final class Disk {
    /** The run looks once a second, and then has to stop its load and let replication catch up. */
    private static final long WARNING_SECONDS = 4;

    private static final long SECOND_NANOS = 1_000_000_000;

    private final Path folder;
    private final long reserveBytes;
    private final LongSupplier freeBytes;
    private long sampledAtNanos;
    private long sampledFreeBytes;
    private double fillBytesPerSecond;

    Disk(Path folder, long totalBytes, LongSupplier freeBytes, long nowNanos) {
        this.folder = folder;
        this.reserveBytes = Math.min(1L << 30, totalBytes / 10);
        this.freeBytes = freeBytes;
        this.sampledAtNanos = nowNanos;
        this.sampledFreeBytes = freeBytes.getAsLong();
    }

    /** One for each file system, however many of the folders share it. */
    static List<Disk> under(List<Path> folders) throws IOException {
        Map<FileStore, Disk> disks = new LinkedHashMap<>();
        for (Path folder : folders) {
            File file = folder.toFile();
            disks.putIfAbsent(
                    Files.getFileStore(folder),
                    new Disk(folder, file.getTotalSpace(), file::getUsableSpace, System.nanoTime()));
        }
        return List.copyOf(disks.values());
    }

    /** Refuses a run whose data cannot fit, unless the brokers are set to delete as they go. */
    static void requireRoom(List<Disk> disks, ClusterRequest request) {
        double needed = (double) request.payloadBytes() * request.replicationFactor();
        long room = disks.stream()
                .mapToLong(disk -> Math.max(0, disk.freeBytes.getAsLong() - disk.reserveBytes))
                .sum();
        if (needed > room && !isRetentionBounded(request.brokerConfig())) {
            throw new BenchmarkException(
                    "This run would write " + size(needed) + " (" + size((double) request.payloadBytes()) + " x "
                            + request.replicationFactor() + " replicas), but the disk under "
                            + request.logDirs().stream().map(Path::toString).collect(Collectors.joining(", "))
                            + " has room for " + size((double) room)
                            + ". Shorten it with --duration, lower the rate, name a larger disk in embedded.logDirs,"
                            + " or set log.retention.bytes in embedded.brokerConfig");
        }
    }

    private static boolean isRetentionBounded(Map<String, String> config) {
        return config.entrySet().stream()
                .anyMatch(entry -> entry.getKey().matches("log\\.(local\\.)?retention\\.(bytes|ms|minutes|hours)")
                        && !entry.getValue().startsWith("-"));
    }

    /** Says so when, at the latest speed, only the reserve will be left in a few seconds. */
    Optional<String> aboutToFill(long nowNanos) {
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
        return Optional.of("The disk under " + folder + " is about to fill: " + size((double) free) + " is left, and "
                + size(fillBytesPerSecond)
                + " goes each second. Shorten the run, or name a larger disk in embedded.logDirs");
    }

    private static String size(double bytes) {
        return bytes >= 1L << 30
                ? String.format(Locale.ROOT, "%.1f GiB", bytes / (1L << 30))
                : String.format(Locale.ROOT, "%.1f MiB", bytes / (1L << 20));
    }
}
