package io.openmessaging.benchmark.embedded.kafka;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Quantities;
import io.openmessaging.benchmark.spi.child.Disk;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Whether the brokers' disks can hold a run. */
final class DiskRoom {
    private DiskRoom() {}

    /** Refuses a run whose data cannot fit, unless the brokers are set to delete as they go. */
    static void require(List<Disk> disks, ClusterRequest request) {
        double needed = (double) request.payloadBytes() * request.replicationFactor();
        long room = disks.stream().mapToLong(Disk::roomBytes).sum();
        if (needed > room && !isRetentionBounded(request.brokerConfig())) {
            throw new BenchmarkException("This run would write " + Quantities.formatSize(needed) + " ("
                    + Quantities.formatSize((double) request.payloadBytes()) + " x "
                    + request.replicationFactor() + " replicas), but the disk under "
                    + request.logDirs().stream().map(Path::toString).collect(Collectors.joining(", "))
                    + " has room for " + Quantities.formatSize((double) room)
                    + ". Shorten it with --duration, lower the rate, name a larger disk in embedded.logDirs,"
                    + " or set log.retention.bytes in embedded.brokerConfig");
        }
    }

    private static boolean isRetentionBounded(Map<String, String> config) {
        return config.entrySet().stream()
                .anyMatch(entry -> entry.getKey().matches("log\\.(local\\.)?retention\\.(bytes|ms|minutes|hours)")
                        && !entry.getValue().startsWith("-"));
    }
}
