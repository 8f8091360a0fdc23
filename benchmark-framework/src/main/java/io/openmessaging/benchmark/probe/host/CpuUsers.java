package io.openmessaging.benchmark.probe.host;

import io.openmessaging.benchmark.metrics.Telemetry;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * Who used the CPUs that are open to a host's watched processes. Other programs are what is left over, since reading
 * every process would be dear, and a container does not show them.
 */
final class CpuUsers implements ResourceReader {

    private final Kernel kernel;
    private final Cpus cpus;
    private final Supplier<Map<String, Long>> watched;
    private final Supplier<Map<String, Long>> unwatched;
    private final CounterDeltas rises = new CounterDeltas();

    /** The unwatched may be part of the run, and are named as {@link ServerSearch} does. CPUs are sampled first. */
    CpuUsers(Kernel kernel, Cpus cpus, Supplier<Map<String, Long>> watched, Supplier<Map<String, Long>> unwatched) {
        this.kernel = kernel;
        this.cpus = cpus;
        this.watched = watched;
        this.unwatched = unwatched;
    }

    @Override
    public void sample(Readings host, Map<String, String> facts) {
        Map<String, long[]> users = new HashMap<>();
        Set<String> open = new TreeSet<>();
        for (long pid : watched.get().values()) {
            add(users, Telemetry.WATCHED, pid);
            kernel.find("proc/" + pid + "/status")
                    .flatMap(status -> Kernel.value(status, "Cpus_allowed_list:"))
                    .ifPresent(list -> open.addAll(cpus.online(list)));
        }
        unwatched.get().forEach((name, pid) -> add(users, ServerSearch.kindOf(name), pid));
        Cpus.Spent spent = cpus.spentOn(open);
        if (spent.whole() == 0 || !users.containsKey(Telemetry.WATCHED)) {
            return;
        }
        facts.put(Telemetry.OPEN_CPUS, mask(open));
        users.put(Telemetry.ALL, new long[] {spent.user(), spent.system()});
        users.forEach((user, ticks) -> {
            host.of(user).level(Telemetry.OPEN_CORES, "cores", cores(ticks[0] + ticks[1], host));
            host.of(user).level(Telemetry.OPEN_SYSTEM_CORES, "cores", cores(ticks[1], host));
        });
        host.of(Telemetry.HYPERVISOR).level(Telemetry.OPEN_CORES, "cores", cores(spent.stolen(), host));
    }

    private void add(Map<String, long[]> users, String user, long pid) {
        kernel.cpuTicks(pid)
                .flatMap(ticks -> rises.since(Long.toString(pid), ticks))
                .ifPresent(rise -> users.merge(user, rise, (a, b) -> new long[] {a[0] + b[0], a[1] + b[1]}));
    }

    private static double cores(long ticks, Readings host) {
        return ticks / Kernel.TICKS_PER_SECOND / host.seconds();
    }

    private static String mask(Set<String> open) {
        BigInteger mask = BigInteger.ZERO;
        for (String cpu : open) {
            mask = mask.setBit(Integer.parseInt(cpu.substring("cpu".length())));
        }
        return mask.toString(16);
    }
}
