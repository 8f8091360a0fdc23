package io.openmessaging.benchmark.run.messaging;

import io.openmessaging.benchmark.config.ConsumerGroup;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Snapshot;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;

/**
 * Takes repeated deliveries out of what a worker measured. Only the whole fleet's receipts show them all, and by then
 * only their number is known: so they take their share of the bytes, and the fastest of the latencies, which can make
 * no figure better than the truth.
 */
final class Duplicates {
    private Duplicates() {}

    /**
     * Returns the snapshot without its duplicates, and takes them out of the interval's merged metrics too.
     *
     * @param found by subscription, the copies that the worker could not know of
     */
    static Snapshot remove(
            Snapshot snapshot, Map<Integer, Long> found, List<ConsumerGroup> groupsApart, Metrics merged) {
        Metrics gross = snapshot.metrics();
        if (found.isEmpty() && gross.counter(Names.DUPLICATED) == 0) {
            return snapshot;
        }
        Metrics counts = new Metrics();
        found.forEach((subscription, copies) -> {
            counts.count(Names.DUPLICATED, "msg", copies);
            if (!groupsApart.isEmpty()) {
                counts.count(Names.DUPLICATED + groupsApart.get(subscription).source(), "msg", copies);
            }
        });
        Metrics latencies = new Metrics();
        gross.counters().forEach((name, received) -> {
            if (name.startsWith(Names.RECEIVED) && received > 0) {
                String source = name.substring(Names.RECEIVED.length());
                long copies = gross.counter(Names.DUPLICATED + source) + counts.counter(Names.DUPLICATED + source);
                counts.count(name, "msg", -copies);
                discountBytes(gross, source, (double) copies / received, counts);
                gross.histogram(Names.END_TO_END + source)
                        .ifPresent(all -> latencies.add(Names.END_TO_END + source, fastest(all, copies)));
                if (!source.isEmpty()) {
                    gross.histogram(Names.PROCESSED + source)
                            .map(all -> fastest(all, copies))
                            .ifPresent(repeats -> {
                                latencies.add(Names.PROCESSED + source, repeats);
                                latencies.add(Names.PROCESSED, repeats);
                            });
                }
            }
        });
        counts.count(Names.DUPLICATED_BYTES, "B", -counts.counter(Names.RECEIVED_BYTES));
        Metrics net = new Metrics();
        net.merge(gross);
        for (Metrics metrics : new Metrics[] {net, merged}) {
            metrics.merge(counts);
            latencies.histograms().forEach(metrics::subtract);
        }
        return new Snapshot(
                        snapshot.index(),
                        snapshot.elapsedNanos(),
                        net,
                        snapshot.receipts(),
                        snapshot.finished(),
                        snapshot.lag())
                .with(snapshot.partitions());
    }

    private static void discountBytes(Metrics gross, String source, double share, Metrics counts) {
        gross.counters().forEach((name, bytes) -> {
            boolean partOfAll = name.equals(Names.DRAINED_BYTES) || name.startsWith(Names.RECEIVED_BYTES + "@topic-");
            if (name.equals(Names.RECEIVED_BYTES + source) || (source.isEmpty() && partOfAll)) {
                counts.count(name, "B", -Math.round(share * bytes));
            }
        });
    }

    private static Histogram fastest(Histogram all, long count) {
        Histogram fastest = Metrics.newHistogram();
        for (HistogramIterationValue value : all.recordedValues()) {
            long wanted = Math.min(value.getCountAtValueIteratedTo(), count - fastest.getTotalCount());
            if (wanted == 0) {
                break;
            }
            fastest.recordValueWithCount(value.getValueIteratedTo(), wanted);
        }
        return fastest;
    }
}
