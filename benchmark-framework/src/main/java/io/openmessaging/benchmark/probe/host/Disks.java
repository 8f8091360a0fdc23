package io.openmessaging.benchmark.probe.host;

import io.openmessaging.benchmark.metrics.Telemetry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Whole disks, from /proc/diskstats. A disk counts once it has been written to since boot, and then in its idle
 * seconds too: leaving those out would raise its means.
 */
final class Disks implements ResourceReader {
    static final String FACT = "disks";

    /** Layers over other disks, whose own figures tell more, and devices that hold no data of ours. */
    private static final Pattern VIRTUAL = Pattern.compile("(loop|ram|zram|dm-|md|sr|fd)\\d+");

    /** In this file always, whatever the device's own sector size. */
    private static final int SECTOR_BYTES = 512;

    private static final int READS = 0;
    private static final int READ_SECTORS = 2;
    private static final int READ_MS = 3;
    private static final int WRITES = 4;
    private static final int WRITE_SECTORS = 6;
    private static final int WRITE_MS = 7;
    private static final int IN_FLIGHT = 8;
    private static final int BUSY_MS = 9;

    private final Kernel kernel;
    private final CounterDeltas rises = new CounterDeltas();
    private final Map<String, Boolean> whole = new HashMap<>();

    Disks(Kernel kernel) {
        this.kernel = kernel;
    }

    @Override
    public void sample(Readings host, Map<String, String> facts) throws IOException {
        List<String> watched = new ArrayList<>();
        for (String line : kernel.read("proc/diskstats").lines().toList()) {
            List<String> words = Kernel.words(line);
            String name = words.get(2);
            if (whole.computeIfAbsent(name, this::isWholeDisk)) {
                long[] totals = Kernel.numbers(words, 3, BUSY_MS + 1);
                // A level among the totals, which may fall.
                totals[IN_FLIGHT] = 0;
                if (totals[WRITES] > 0) {
                    watched.add(name);
                    rises.since(name, totals).ifPresent(rise -> report(host.of(name), rise));
                }
            }
        }
        facts.put(FACT, watched.isEmpty() ? "not watched: no disk has been written to" : String.join(", ", watched));
    }

    /** Partitions are not in /sys/block. */
    private boolean isWholeDisk(String name) {
        return !VIRTUAL.matcher(name).matches() && kernel.has("sys/block/" + name.replace('/', '!'));
    }

    private static void report(Readings disk, long[] rise) {
        disk.throughput(Telemetry.DISK_READ, rise[READ_SECTORS] * SECTOR_BYTES);
        disk.throughput(Telemetry.DISK_WRITE, rise[WRITE_SECTORS] * SECTOR_BYTES);
        disk.operations(
                Telemetry.DISK_IOPS,
                Telemetry.DISK_LATENCY,
                Telemetry.DISK_QUEUE,
                rise[READS] + rise[WRITES],
                rise[READ_MS] + rise[WRITE_MS]);
        disk.share(Telemetry.DISK_BUSY, rise[BUSY_MS] / 1e3, disk.seconds());
    }
}
