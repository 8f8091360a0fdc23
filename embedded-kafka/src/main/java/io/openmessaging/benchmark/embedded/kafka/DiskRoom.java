package io.openmessaging.benchmark.embedded.kafka;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.child.Disk;
import io.openmessaging.benchmark.text.Quantities;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Whether the brokers' disks can hold a run. */
final class DiskRoom {
    private DiskRoom() {}

    /** Refuses a run whose data cannot fit, unless the brokers are set to delete as they go. */
    static void require(List<Disk> disks, ClusterRequest request) {
        if (!suffices(disks, request)) {
            throw new BenchmarkException("This run would write " + Quantities.formatSize(needed(request)) + " ("
                    + Quantities.formatSize((double) request.payloadBytes()) + " x "
                    + request.replicationFactor() + " replicas), but the disk under "
                    + request.logDirs().stream().map(Path::toString).collect(Collectors.joining(", "))
                    + " has room for " + Quantities.formatSize(room(disks))
                    + ". Shorten it with --duration, lower the rate, name a larger disk in embedded.logDirs,"
                    + " or set log.retention.bytes in embedded.brokerConfig");
        }
    }

    static boolean suffices(List<Disk> disks, ClusterRequest request) {
        return needed(request) <= room(disks) || isRetentionBounded(request.brokerConfig());
    }

    private static double needed(ClusterRequest request) {
        return (double) request.payloadBytes() * request.replicationFactor();
    }

    private static double room(List<Disk> disks) {
        return (double) disks.stream().mapToLong(Disk::roomBytes).sum();
    }

    private static boolean isRetentionBounded(Map<String, String> config) {
        return config.entrySet().stream()
                .anyMatch(entry -> entry.getKey().matches("log\\.(local\\.)?retention\\.(bytes|ms|minutes|hours)")
                        && !entry.getValue().startsWith("-"));
    }
}
