package io.openmessaging.benchmark.check;

import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.WorkerResult;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.text.Numbers;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Whether end-to-end latencies, which start on one host's clock and end on another's, can be believed. */
final class ClocksCheck {
    private static final String NAME = "clocks";
    private static final double EARLY_SHARE = 0.01;
    private static final double TOLERATED_SHARE = 0.25;

    /** Timestamps are whole milliseconds. */
    private static final double UNNOTICED_MS = 1;

    private ClocksCheck() {}

    static Check of(RunResult result) {
        String p50 = Statistic.P50.of(Names.endToEnd(result.totals().stamped()));
        Optional<Double> median = result.figure(p50).or(() -> result.figure(Figures.atLeast(p50)));
        double early = result.figure(Names.BEFORE_DUE).orElse(0.0);
        if (early > EARLY_SHARE * result.figure(Names.RECEIVED).orElse(0.0)
                && median.isPresent()
                && !result.totals().stamped()) {
            return Check.warn(
                    NAME,
                    Numbers.count((long) early)
                            + " messages arrived before their timestamps, and count as 0 ms; a clock that sets them is ahead, such as a broker's under LogAppendTime");
        }
        return of(result.workers(), median, result.totals().stamped());
    }

    static Check of(Map<String, WorkerResult> hosts, Optional<Double> median, boolean stamped) {
        List<WorkerResult> producers = those(hosts, WorkerResult::produces);
        List<WorkerResult> consumers = those(hosts, WorkerResult::consumes);

        if (those(hosts, worker -> worker.produces() || worker.consumes()).size() <= 1) {
            return Check.pass(
                    NAME,
                    "all load ran on one clock"
                            + furthest(hosts).map(", "::concat).orElse(""));
        }
        boolean neverStarted =
                median.isEmpty() && offsets(producers, consumers).findAny().isEmpty();
        if (neverStarted || offsets(producers, consumers).anyMatch(offset -> !offset.comparedAfter())) {
            return Check.unknown(
                    NAME,
                    "the clocks were not compared after the load, so their drift is unknown; a run that completes settles it");
        }
        String offset = furthest(hosts).orElse("the wall clocks agree within 1 ms");
        if (median.isEmpty()) {
            return Check.pass(NAME, offset + "; no latency here spans two hosts");
        }
        double uncertainty = worst(producers, WorkerResult.Offset::uncertaintyMs)
                + worst(consumers, WorkerResult.Offset::uncertaintyMs);
        DoubleSummaryStatistics stampers = offsets(producers, List.of())
                .mapToDouble(WorkerResult.Offset::wallOffsetMs)
                .summaryStatistics();
        double byTimestamp = uncertainty
                + (stampers.getCount() == 0 ? 0 : (stampers.getMax() - stampers.getMin()) / 2)
                + worst(producers, WorkerResult.Offset::wallStepMs)
                + worst(consumers, WorkerResult.Offset::wallStepMs);
        double stated = stamped ? uncertainty : byTimestamp;
        String detail = offset + "; end-to-end latency is corrected to within " + Numbers.number(stated)
                + " ms, beside a median of " + Numbers.number(median.get()) + " ms";
        if (byTimestamp - stated >= UNNOTICED_MS) {
            detail += " (OMB's, from timestamps, to within " + Numbers.number(byTimestamp) + " ms)";
        }
        if (stated <= TOLERATED_SHARE * median.get() || stated < 0.01) {
            return Check.pass(NAME, detail);
        }
        return Check.warn(
                NAME,
                detail
                        + (stated - uncertainty > uncertainty
                                ? "; synchronise the hosts' clocks, or let messages be stamped"
                                : "; run the coordinator nearer the workers, or use one worker"));
    }

    /** Names the host whose wall clock is furthest off, if any is. */
    private static Optional<String> furthest(Map<String, WorkerResult> hosts) {
        return hosts.entrySet().stream()
                .filter(host -> Math.abs(wallOffset(host.getValue())) >= UNNOTICED_MS)
                .max(Comparator.comparingDouble(host -> Math.abs(wallOffset(host.getValue()))))
                .map(host -> host.getKey() + " is " + Numbers.number(Math.abs(wallOffset(host.getValue()))) + " ms "
                        + (wallOffset(host.getValue()) > 0 ? "ahead of" : "behind") + " the coordinator");
    }

    private static double wallOffset(WorkerResult worker) {
        return worker.clock() == null ? 0 : worker.clock().wallOffsetMs();
    }

    private static List<WorkerResult> those(Map<String, WorkerResult> hosts, Predicate<WorkerResult> role) {
        return hosts.values().stream().filter(role).toList();
    }

    private static Stream<WorkerResult.Offset> offsets(List<WorkerResult> some, List<WorkerResult> others) {
        return Stream.concat(some.stream(), others.stream()).flatMap(worker -> Stream.ofNullable(worker.clock()));
    }

    private static double worst(List<WorkerResult> workers, ToDoubleFunction<WorkerResult.Offset> figure) {
        return offsets(workers, List.of()).mapToDouble(figure).max().orElse(0);
    }
}
