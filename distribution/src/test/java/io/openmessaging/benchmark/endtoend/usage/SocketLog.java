package io.openmessaging.benchmark.endtoend.usage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The kernel's count of the bytes that some processes exchange with brokers in other zones than their own, over time. */
final class SocketLog {
    private static final Pattern SOCKET = Pattern.compile(":(\\d+) +\\S+:(\\d+) +users:.*?pid=(\\d+)(.*)");
    private static final Pattern BYTES = Pattern.compile(" bytes_(?:acked|received):(\\d+)");

    private record Socket(long pid, int from, int to) {}

    private final Map<Long, String> zoneByPid;
    private final Map<Integer, String> zoneByPort;
    /** By the wall clock's milliseconds. */
    private final NavigableMap<Long, Map<Socket, Long>> readings = new TreeMap<>();

    SocketLog(Map<Long, String> zoneByPid, Map<Integer, String> zoneByPort) {
        this.zoneByPid = zoneByPid;
        this.zoneByPort = zoneByPort;
    }

    void read() throws IOException, InterruptedException {
        String toBrokers =
                zoneByPort.keySet().stream().map(port -> "dport = :" + port).collect(Collectors.joining(" or "));
        Process ss = new ProcessBuilder("ss", "-tinpHO", toBrokers)
                .redirectErrorStream(true)
                .start();
        String listing = new String(ss.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        long now = System.currentTimeMillis();
        assertThat(ss.waitFor()).as(listing).isZero();
        // A socket that has closed keeps its last count.
        Map<Socket, Long> totals = new HashMap<>(
                readings.isEmpty() ? Map.of() : readings.lastEntry().getValue());
        for (Matcher line = SOCKET.matcher(listing); line.find(); ) {
            totals.put(
                    new Socket(
                            Long.parseLong(line.group(3)),
                            Integer.parseInt(line.group(1)),
                            Integer.parseInt(line.group(2))),
                    BYTES.matcher(line.group(4))
                            .results()
                            .mapToLong(count -> Long.parseLong(count.group(1)))
                            .sum());
        }
        readings.put(now, totals);
    }

    /** Between the first and the last reading within that time. */
    double crossingMiBps(Set<Long> pids, long fromMillis, long toMillis) {
        long first = readings.ceilingKey(fromMillis);
        long last = readings.floorKey(toMillis);
        return (crossed(pids, last) - crossed(pids, first)) * 1e3 / (last - first) / (1 << 20);
    }

    private long crossed(Set<Long> pids, long atMillis) {
        return readings.get(atMillis).entrySet().stream()
                .filter(socket -> pids.contains(socket.getKey().pid()))
                .filter(socket -> !zoneByPid
                        .get(socket.getKey().pid())
                        .equals(zoneByPort.get(socket.getKey().to())))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }
}
