package io.openmessaging.benchmark.probe.host;

import io.openmessaging.benchmark.metrics.Telemetry;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** NFS mounts, from /proc/self/mountstats. The kernel writes it in fs/nfs/super.c and net/sunrpc/stats.c. */
final class NfsMounts implements ResourceReader {
    static final String FACT = "nfs";

    private static final Pattern MOUNT = Pattern.compile("device (\\S+) mounted on (\\S+) with fstype nfs4?(?: .*)?");

    /** On the {@code bytes:} line, what crossed the wire comes after what applications read and wrote. */
    private static final int SERVER_BYTES = 5;

    /** After an operation's name: count, transmissions, time-outs, bytes out, bytes in, ms queued, ms of round trips. */
    private static final int ROUND_TRIP_MS = 7;

    private final Kernel kernel;
    private final CounterDeltas rises = new CounterDeltas();
    private boolean absent;

    NfsMounts(Kernel kernel) {
        this.kernel = kernel;
    }

    @Override
    public void sample(Readings host, Map<String, String> facts) throws IOException {
        if (absent) {
            return;
        }
        Collection<Mount> mounts = parse(kernel.read("proc/self/mountstats"));
        // The file lists every mount, which is too much to read each second for nothing.
        absent = mounts.isEmpty() && !facts.containsKey(FACT);
        facts.put(
                FACT,
                mounts.isEmpty()
                        ? "not watched: no NFS mount"
                        : mounts.stream()
                                .map(mount -> mount.export + " on " + mount.path)
                                .collect(Collectors.joining(", ")));
        for (Mount mount : mounts) {
            rises.since(mount.path, mount.bytes[0], mount.bytes[1], mount.operations, mount.millis)
                    .ifPresent(rise -> {
                        Readings readings = host.of(mount.path.substring(1));
                        readings.throughput(Telemetry.NFS_READ, rise[0]);
                        readings.throughput(Telemetry.NFS_WRITE, rise[1]);
                        readings.operations(
                                Telemetry.NFS_IOPS, Telemetry.NFS_ROUND_TRIP, Telemetry.NFS_QUEUE, rise[2], rise[3]);
                    });
        }
    }

    /** Of two mounts on one path, the later hides the earlier. */
    private static Collection<Mount> parse(String text) {
        Map<String, Mount> mounts = new LinkedHashMap<>();
        Mount mount = null;
        for (String line : text.lines().toList()) {
            if (line.startsWith("device ") || line.startsWith("no device ")) {
                Matcher start = MOUNT.matcher(line);
                mount = start.matches()
                        ? new Mount(Kernel.unescape(start.group(1)), Kernel.unescape(start.group(2)))
                        : null;
                if (mount != null) {
                    mounts.put(mount.path, mount);
                }
            } else if (mount != null) {
                mount.take(line);
            }
        }
        return mounts.values();
    }

    private static final class Mount {
        final String export;
        final String path;
        long[] bytes = new long[2];
        long operations;
        long millis;
        private boolean inOperations;

        Mount(String export, String path) {
            this.export = export;
            this.path = path;
        }

        void take(String line) {
            if (line.startsWith("\tbytes:")) {
                bytes = Kernel.numbers(Kernel.words(line), SERVER_BYTES, 2);
            } else if (line.startsWith("\tper-op statistics")) {
                inOperations = true;
            } else if (inOperations && !line.contains(": 0 ")) {
                List<String> words = Kernel.words(line);
                if (words.size() > ROUND_TRIP_MS + 1 && words.get(0).endsWith(":")) {
                    operations += Long.parseLong(words.get(1));
                    millis += Long.parseLong(words.get(ROUND_TRIP_MS));
                }
            }
        }
    }
}
