package io.openmessaging.benchmark.driver.kafka.smc.kernel;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** This process's view of the kernel. All of it is limited to the process's network namespace. */
public final class KernelNetwork {
    public static final KernelNetwork RUNNING = new KernelNetwork(new NetlinkSocket(), Path.of("/proc"));

    private static final Pattern SOCKET_LINK = Pattern.compile("socket:\\[(\\d+)]");

    private final Netlink netlink;
    private final Path proc;

    public KernelNetwork(Netlink netlink, Path proc) {
        this.netlink = netlink;
        this.proc = proc;
    }

    public boolean hasSmc() throws IOException {
        return Files.readAllLines(proc.resolve("net/protocols")).stream().anyMatch(line -> line.startsWith("SMC"));
    }

    public List<SmcSocket> smcSockets() throws IOException {
        return hasSmc() ? SmcSocket.dump(netlink) : List.of();
    }

    public List<TcpSocket> tcpSockets() throws IOException {
        List<TcpSocket> sockets = new ArrayList<>(TcpSocket.parse(Files.readAllLines(proc.resolve("net/tcp"))));
        if (Files.exists(proc.resolve("net/tcp6"))) {
            sockets.addAll(TcpSocket.parse(Files.readAllLines(proc.resolve("net/tcp6"))));
        }
        return sockets;
    }

    /** The inodes of the sockets that this process holds. */
    public Set<Long> ownSockets() throws IOException {
        Set<Long> inodes = new HashSet<>();
        for (Path descriptor : list("self/fd")) {
            try {
                Matcher link =
                        SOCKET_LINK.matcher(Files.readSymbolicLink(descriptor).toString());
                if (link.matches()) {
                    inodes.add(Long.parseLong(link.group(1)));
                }
            } catch (NoSuchFileException e) {
                // It was closed meanwhile.
            }
        }
        return inodes;
    }

    public Counters counters() throws IOException {
        return hasSmc() ? new SmcFamily(netlink).counters() : new Counters(0, 0, 0, Map.of());
    }

    public List<Device> devices() throws IOException {
        return new SmcFamily(netlink).devices();
    }

    public List<String> ueids() throws IOException {
        return new SmcFamily(netlink).ueids();
    }

    public String hostname() {
        return sysctl("kernel.hostname").orElse("unnamed");
    }

    /** The settings that shape an SMC or a TCP result, by name. */
    public Map<String, String> sysctls() {
        List<String> names = new ArrayList<>(
                List.of("net.core.rmem_max", "net.core.wmem_max", "net.ipv4.tcp_rmem", "net.ipv4.tcp_wmem"));
        for (String name :
                Objects.requireNonNullElse(proc.resolve("sys/net/smc").toFile().list(), new String[0])) {
            names.add("net.smc." + name);
        }
        Map<String, String> values = new TreeMap<>();
        names.forEach(name -> sysctl(name).ifPresent(value -> values.put(name, value)));
        return values;
    }

    private Optional<String> sysctl(String name) {
        // By lines: a sysctl gives nothing to a second read, and reading it whole starts with a single byte.
        try {
            return Files.readAllLines(proc.resolve("sys").resolve(name.replace('.', '/'))).stream()
                    .findFirst()
                    .map(value -> value.strip().replace('\t', ' '));
        } catch (IOException absent) {
            return Optional.empty();
        }
    }

    private List<Path> list(String folder) throws IOException {
        try (Stream<Path> entries = Files.list(proc.resolve(folder))) {
            return entries.toList();
        }
    }
}
