package io.openmessaging.benchmark.report.html.traces;

import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.metrics.Telemetry;
import io.openmessaging.benchmark.result.Bottleneck;
import io.openmessaging.benchmark.result.RunResult;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The gauges that best explain a throughput: those of what was found to limit it, and then the disks and the CPU. */
final class Causes {
    private Causes() {}

    /** Names without a source, the likeliest first. */
    static List<String> of(List<RunResult> runs) {
        Map<String, Integer> votes = new LinkedHashMap<>();
        for (RunResult run : runs) {
            run.measuredPhases().stream()
                    .flatMap(phase -> Stream.ofNullable(phase.bottleneck()))
                    .flatMap(found -> found.limits().stream())
                    .flatMap(limit -> gauges(limit, run))
                    .forEach(gauge -> votes.merge(gauge, 1, Integer::sum));
        }
        Stream<String> found = votes.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .map(Map.Entry::getKey);
        return Stream.concat(found, Stream.of(Telemetry.DISK_WRITE, Telemetry.CPU_BUSY))
                .distinct()
                .toList();
    }

    private static Stream<String> gauges(Bottleneck.Limit limit, RunResult run) {
        Stream<String> ofHosts = switch (limit) {
            case DISK -> Stream.of(Telemetry.DISK_WRITE, Telemetry.DISK_BUSY);
            case NFS -> Stream.of(Telemetry.NFS_WRITE, Telemetry.NFS_QUEUE);
            case NETWORK -> Stream.of(Telemetry.NET_BUSY);
            case SHARED_CPU, STORAGE_CPU -> Stream.of(Telemetry.CPU_BUSY);
            case BROKER_CPU, GENERATOR -> Stream.of(Telemetry.PROCESS_CPU);
            case FAILURES -> Stream.of(Statistic.PER_SECOND.of(Names.FAILED));
            case PARTITIONS, CONSUMERS, SKEW -> Stream.of(Names.BUSIEST_CONSUMER);
            case QUOTA, BROKER_THREADS, NONE, UNKNOWN -> Stream.empty();
        };
        Stream<String> declared = run.metrics().stream()
                .filter(metric ->
                        metric.symptom() != null && metric.symptom().limit().equals(limit.toString()))
                .map(metric -> Declarations.withoutSource(metric.name()));
        return Stream.concat(ofHosts, declared);
    }
}
