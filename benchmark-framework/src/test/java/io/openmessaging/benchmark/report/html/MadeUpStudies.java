package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.spi.Check;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One study of each shape that the page must answer. */
final class MadeUpStudies {
    static final String MARKUP = "</script><img src=x><!--";

    private MadeUpStudies() {}

    static List<RunResult> oneRun() {
        return List.of(new MadeUpRun("Kafka")
                .overlay("broker-kill", 30, 8)
                .overlay("rebalance", 55, 0)
                .searched()
                .build());
    }

    /** The second is three times as slow. */
    static List<RunResult> twoVariants(int repeats) {
        return join(
                new MadeUpRun("kafka-throughput").repeated(repeats),
                new MadeUpRun("kafka-sync").medianMs(6).repeated(repeats));
    }

    /** Twenty-four points, whose throughput stops growing at four brokers. */
    static List<RunResult> sweep(int repeats) {
        List<RunResult> runs = new ArrayList<>();
        for (String disk : List.of("hdd", "ssd")) {
            for (int brokers : List.of(1, 2, 3, 4, 6, 8)) {
                for (String size : List.of("1KiB", "32KiB")) {
                    double rate = Math.min(brokers, 4)
                            * (disk.equals("ssd") ? 100_000 : 50_000)
                            / (size.equals("1KiB") ? 1.0 : 3.0);
                    runs.addAll(new MadeUpRun(disk)
                            .swept("driver.embedded.brokers", brokers)
                            .swept("messageSize", size)
                            .flatOut(rate)
                            .repeated(repeats));
                }
            }
        }
        return runs;
    }

    static List<RunResult> mixed() {
        return List.of(
                new MadeUpRun("tiered")
                        .workload("tier-fetch")
                        .latencies("fetch", "firstByte")
                        .flatOut(40)
                        .build(),
                new MadeUpRun("tiered")
                        .workload("produce-consume")
                        .check(Check.warn("remote-reads", "Only 40% came from the store."))
                        .build(),
                new MadeUpRun("tiered").workload("outage").status(Status.FAILED).build(),
                new MadeUpRun("tiered")
                        .workload("retention")
                        .status(Status.RUNNING)
                        .empty()
                        .build(),
                new MadeUpRun("tiered")
                        .workload("imported")
                        .latencies("service", "endToEndByTimestamp")
                        .unchecked()
                        .build());
    }

    static List<RunResult> markup() {
        return Stream.of("a / b", MARKUP)
                .flatMap(name -> Stream.of("=1+1", MARKUP)
                        .map(value -> new MadeUpRun(name)
                                .workload(MARKUP)
                                .label("note", "=1+1")
                                .swept(MARKUP, value)
                                .latencies("publish", MARKUP)
                                .overlay(MARKUP, 20, 5)
                                .check(Check.warn(MARKUP, MARKUP))
                                .build()))
                .toList();
    }

    static List<RunResult> join(List<RunResult> first, List<RunResult> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    static Path write(Path file, List<RunResult> runs) throws IOException {
        HtmlReport.write(file, Findings.of(runs));
        return file;
    }
}
