package io.openmessaging.benchmark.probe.host;

import io.openmessaging.benchmark.metrics.Telemetry;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The CPU time of a process's threads. Reading hundreds each second would cost too much, so a survey now and then
 * picks the busiest, and only they, the compilers and the garbage collector's are read in between.
 */
final class Threads {
    private static final int FOLLOWED = 4;

    /** HotSpot's names. The serial collector works on the VM thread. */
    private static final Pattern COLLECTOR =
            Pattern.compile("(GC Thread|G1 |Z(Worker|Driver)|X(Worker|Driver)|Shenandoah|VM Thread).*");

    /** A busy compiler holds no message up. */
    private static final Pattern COMPILER = Pattern.compile("(C[12] |JVMCI).*");

    private final Kernel kernel;
    private final String folder;
    private final Map<String, Task> tasks = new HashMap<>();
    private List<Task> followed = List.of();
    private List<Task> collectors = List.of();
    private List<Task> compilers = List.of();
    private long samples;

    Threads(Kernel kernel, long pid) {
        this.kernel = kernel;
        this.folder = "proc/" + pid + "/task/";
    }

    int count() {
        return tasks.size();
    }

    void sample(Readings process, double allowedCores, boolean survey) {
        samples++;
        if (survey) {
            survey();
        } else {
            followed.forEach(this::read);
            collectors.forEach(this::read);
            compilers.forEach(this::read);
        }
        followed.stream()
                .mapToLong(this::lastRise)
                .filter(rise -> rise >= 0)
                .max()
                .ifPresent(nanos -> process.share(Telemetry.PROCESS_THREAD, nanos / 1e9, process.seconds()));
        share(process, Telemetry.PROCESS_GC, collectors, allowedCores);
        share(process, Telemetry.PROCESS_COMPILER, compilers, 1);
    }

    private void share(Readings process, String name, List<Task> group, double cores) {
        if (!group.isEmpty() && samples > 1) {
            long nanos = group.stream()
                    .mapToLong(task -> Math.max(0, lastRise(task)))
                    .sum();
            process.share(name, nanos / 1e9, process.seconds() * cores);
        }
    }

    private void survey() {
        Set<String> alive = new HashSet<>(kernel.list(folder));
        tasks.keySet().retainAll(alive);
        for (String id : alive) {
            read(tasks.computeIfAbsent(
                    id,
                    unused -> new Task(id, kernel.find(folder + id + "/comm").orElse(""))));
        }
        collectors = tasks.values().stream().filter(task -> task.collects).toList();
        compilers = tasks.values().stream().filter(task -> task.compiles).toList();
        followed = tasks.values().stream()
                .filter(task -> !task.collects && !task.compiles)
                .sorted(Comparator.comparingLong(task -> -task.rise / Math.max(1, task.span)))
                .limit(FOLLOWED)
                .toList();
    }

    private void read(Task task) {
        kernel.find(folder + task.id + "/schedstat").ifPresent(text -> {
            long nanos = Long.parseLong(text, 0, text.indexOf(' '), 10);
            task.span = task.readAt == 0 ? 0 : samples - task.readAt;
            task.rise = task.readAt == 0 ? 0 : nanos - task.nanos;
            task.nanos = nanos;
            task.readAt = samples;
        });
    }

    /** In this interval alone; -1 when the thread was not read at both its ends. */
    private long lastRise(Task task) {
        return task.readAt == samples && task.span == 1 ? task.rise : -1;
    }

    private static final class Task {
        final String id;
        final boolean collects;
        final boolean compiles;
        long nanos;
        long readAt;
        long rise;

        /** The intervals that the rise covers. */
        long span;

        Task(String id, String name) {
            this.id = id;
            this.collects = COLLECTOR.matcher(name).matches();
            this.compiles = COMPILER.matcher(name).matches();
        }
    }
}
