package io.openmessaging.benchmark.probe.host;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the limits that containers and service managers put on a process, under cgroup v1 or v2. */
final class Cgroups {
    /** Version 1 writes "no limit" as a number near the largest. */
    private static final double NO_MEMORY_LIMIT = 0x1p60;

    private final Kernel kernel;
    private @Nullable List<List<String>> mounts;

    Cgroups(Kernel kernel) {
        this.kernel = kernel;
    }

    /** A share of CPU time in each period, for all the processes under a folder. */
    record Quota(String folder, double cores, double periodSeconds) {}

    /** The tightest, since a group is also held by the groups above it. */
    Optional<Quota> cpuQuota(long pid) {
        return folders(pid, "cpu").stream()
                .flatMap(folder -> quotaIn(folder).stream())
                .min(Comparator.comparingDouble(Quota::cores));
    }

    OptionalDouble memoryLimitBytes(long pid) {
        return folders(pid, "memory").stream()
                .flatMap(folder ->
                        kernel
                                .find(folder + "/memory.max")
                                .or(() -> kernel.find(folder + "/memory.limit_in_bytes"))
                                .stream())
                .filter(text -> !text.equals("max"))
                .mapToDouble(Double::parseDouble)
                .filter(bytes -> bytes < NO_MEMORY_LIMIT)
                .min();
    }

    /** The periods so far in which the group used up its quota. */
    Optional<Long> throttledPeriods(Quota quota) {
        return kernel.find(quota.folder() + "/cpu.stat")
                .flatMap(text -> Kernel.value(text, "nr_throttled "))
                .map(Long::valueOf);
    }

    boolean mounted() {
        return !mounts().isEmpty();
    }

    private Optional<Quota> quotaIn(String folder) {
        return kernel.find(folder + "/cpu.max")
                .or(() -> kernel.find(folder + "/cpu.cfs_quota_us")
                        .flatMap(quota ->
                                kernel.find(folder + "/cpu.cfs_period_us").map(period -> quota + " " + period)))
                .map(Kernel::words)
                .filter(words -> !words.get(0).equals("max") && !words.get(0).startsWith("-"))
                .map(words -> {
                    double periodMicros = Double.parseDouble(words.get(1));
                    return new Quota(folder, Double.parseDouble(words.get(0)) / periodMicros, periodMicros / 1e6);
                });
    }

    /** The process's own group and those above it. A controller that version 1 holds is not in version 2. */
    private List<String> folders(long pid, String controller) {
        String unified = null;
        for (String line :
                kernel.find("proc/" + pid + "/cgroup").orElse("").lines().toList()) {
            String[] parts = line.split(":", 3);
            if (names(parts[1], controller)) {
                return upFrom(
                        parts[2],
                        mount -> type(mount).equals("cgroup") && names(mount.get(mount.size() - 1), controller));
            } else if (parts[1].isEmpty()) {
                unified = parts[2];
            }
        }
        return unified == null
                ? List.of()
                : upFrom(unified, mount -> type(mount).equals("cgroup2"));
    }

    /** In a container, the mount's root is the container's own group, and not the top of the tree. */
    private List<String> upFrom(String group, Predicate<List<String>> hierarchy) {
        for (List<String> mount : mounts()) {
            String root = Kernel.unescape(mount.get(3)).replaceFirst("/$", "");
            if (hierarchy.test(mount) && (group + "/").startsWith(root + "/") && !group.startsWith("/..")) {
                String top = Kernel.unescape(mount.get(4));
                List<String> folders = new ArrayList<>(List.of(top));
                for (String step : group.substring(root.length()).split("/", -1)) {
                    if (!step.isEmpty()) {
                        folders.add(0, folders.get(0) + "/" + step);
                    }
                }
                return folders;
            }
        }
        return List.of();
    }

    private List<List<String>> mounts() {
        if (mounts == null) {
            mounts = kernel.find("proc/self/mountinfo")
                    .orElse("")
                    .lines()
                    .filter(line -> line.contains(" - cgroup"))
                    .map(Kernel::words)
                    .toList();
        }
        return mounts;
    }

    private static String type(List<String> mount) {
        return mount.get(mount.indexOf("-") + 1);
    }

    private static boolean names(String commaList, String controller) {
        return ("," + commaList + ",").contains("," + controller + ",");
    }
}
