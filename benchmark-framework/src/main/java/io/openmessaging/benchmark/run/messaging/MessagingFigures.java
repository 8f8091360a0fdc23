package io.openmessaging.benchmark.run.messaging;

import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.usage.UsageRules;
import io.openmessaging.benchmark.run.recording.Span;
import io.openmessaging.benchmark.spi.Metric;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The figures of a messaging run that the general rules do not give. */
final class MessagingFigures {
    private final MessagingWorkload workload;
    private long workFromNanos;
    private @Nullable Double maxRate;

    MessagingFigures(MessagingWorkload workload) {
        this.workload = workload;
    }

    /** When the measured work of a fixed size begins: a drain, or a count of messages. */
    void workStarts(long runNanos) {
        workFromNanos = runNanos;
    }

    void found(double highestRate) {
        maxRate = highestRate;
    }

    /** Producers' and consumers' bytes together. */
    static void addTotal(Figures figures) {
        Optional<Double> written = figures.get(Names.PUBLISH_MIBPS);
        Optional<Double> read = figures.get(Names.CONSUME_MIBPS);
        if (written.isPresent() || read.isPresent()) {
            figures.put(Names.TOTAL_THROUGHPUT, written.orElse(0.0) + read.orElse(0.0));
        }
    }

    /** A run may have hundreds of streams, so each keeps only the series of its traffic, and none of its generator. */
    static Figures sampleOfStream(Interval part) {
        Figures sample = Figures.sample(part);
        sample.removeIf(name -> name.equals(Names.SENDER_CPU)
                || name.equals(Names.SENDER_BLOCKED)
                || Names.isServiceTime(name)
                || (Declarations.statistic(name)
                                .filter(Set.of(Statistic.PER_SECOND, Statistic.SLOWEST)::contains)
                                .isPresent()
                        && !name.equals(Statistic.PER_SECOND.of(Names.ABOVE_MEAN))));
        return sample;
    }

    /** A slow reading of the brokers covers more than the one interval that it lands in, and would be drawn as a burst. */
    static void evenOutBrokerSums(Figures sample, Metrics metrics) {
        Predicate<String> isBrokerSum = brokerSums(metrics);
        String watched = Statistic.PER_SECOND.of(Names.BROKER_WATCHED_NANOS);
        String cpu = Statistic.PER_SECOND.of(Names.BROKER_CPU_NANOS);
        sample.get(watched).ifPresent(nanos -> {
            sample.get(cpu).ifPresent(used -> sample.put(Names.BROKER_CORES, used / nanos));
            sample.removeIf(name -> name.equals(watched) || name.equals(cpu));
            Map.copyOf(sample.units()).forEach((name, unit) -> {
                if (isBrokerSum.test(name) && unit.endsWith("/s")) {
                    sample.put(name, unit, sample.get(name).orElseThrow() * 1e9 / nanos);
                }
            });
        });
    }

    /** Whether a figure is, or comes from, a sum over all the brokers. */
    private static Predicate<String> brokerSums(Metrics metrics) {
        Declarations declared = new Declarations(metrics.declared());
        return name -> !name.contains("@") && declared.is(name, Metric.Trait.BROKER_SUM);
    }

    void refine(Figures figures, Span span, PhaseKind phase) {
        Metrics metrics = span.tally().metrics();
        Declarations declared = new Declarations(metrics.declared());
        boolean measured = phase.role() != Phase.Role.PREPARATION;
        boolean consumeOnly = measured && workload.producersPerTopic() == 0;
        if (phase.is(Phase.Trait.PREFILLS) || consumeOnly || (measured && workload.messageCount() > 0)) {
            endWithLastEvent(figures, span, Names.ACKNOWLEDGED, Names.ACKNOWLEDGED_BYTES, Names.PUBLISH_SECONDS);
            metrics.lastEvents().keySet().stream()
                    .filter(counter -> counter.startsWith(Names.RECEIVED))
                    .map(counter -> counter.substring(Names.RECEIVED.length()))
                    .forEach(group -> endWithLastEvent(
                            figures,
                            span,
                            Names.RECEIVED + group,
                            Names.RECEIVED_BYTES + group,
                            Names.CONSUME_SECONDS + group));
        }
        if (consumeOnly) {
            // The age of a prefilled message says how long the prefill took, and nothing of the system.
            figures.removeIf(name -> declared.is(name, Metric.Trait.OF_SENDS));
        }
        Long drainedAt = metrics.lastEvents().get(Names.DRAINED_BYTES);
        if (drainedAt != null && (phase.isSummary() || phase.is(Phase.Trait.DRAINS))) {
            double seconds = (drainedAt - workFromNanos) / 1e9;
            figures.put(Names.DRAIN_SECONDS, seconds);
            figures.putThroughput(Names.DRAINED_BYTES, "B", metrics.counter(Names.DRAINED_BYTES) / seconds);
        } else {
            figures.removeIf(name -> declared.is(name, Metric.Trait.OF_DRAIN));
        }
        if (maxRate != null && phase.isSummary()) {
            // The search offers aborted sends too, but they are not throughput.
            double aborted = (double) metrics.counter(Names.ABORTED);
            double abortedShare = aborted == 0 ? 0 : aborted / (aborted + metrics.counter(Names.ACKNOWLEDGED));
            figures.put(Names.MAX_RATE, maxRate * (1 - abortedShare));
            if (workload.pacing().scale().searched()) {
                figures.put(Names.MAX_SCALE, workload.pacing().scale().at(maxRate));
            }
        }
        addTotal(figures);
        // With the producers paused, only the last few acknowledgements fall into a drain.
        boolean onlyReads = consumeOnly
                || (phase.is(Phase.Trait.DRAINS)
                        && workload.pacing().drainRate().equals(Optional.of(0.0)));
        long messages = metrics.counter(onlyReads ? Names.RECEIVED : Names.ACKNOWLEDGED);
        addBrokerCost(figures, span, messages);
        double busySeconds = Stream.of(Names.PUBLISH_SECONDS, Names.CONSUME_SECONDS)
                .flatMap(took -> figures.get(took).stream())
                .max(Double::compare)
                .orElse(span.tally().seconds());
        UsageRules.refine(figures, metrics, span.tally().seconds(), busySeconds);
        if (metrics.counters().containsKey(Names.GENERATOR_CPU_NANOS)) {
            figures.put(Names.GENERATOR_COST, (double) metrics.counter(Names.GENERATOR_CPU_NANOS) / messages);
        }
    }

    /** The sums over the brokers are missing from intervals in which one did not answer, and part of a total is no total. */
    private static void addBrokerCost(Figures figures, Span span, long messages) {
        Metrics metrics = span.tally().metrics();
        double watchedNanos = (double) metrics.counter(Names.BROKER_WATCHED_NANOS);
        if (watchedNanos == 0) {
            return;
        }
        Predicate<String> isBrokerSum = brokerSums(metrics);
        double spanNanos = span.tally().seconds() * 1e9;

        // A slow reading lands in the next interval, so either end of the span may be off by one.
        if (Math.abs(watchedNanos - spanNanos) > Math.max(1.5e9, 0.05 * spanNanos)) {
            figures.removeIf(isBrokerSum);
            return;
        }
        metrics.counters().keySet().stream()
                .filter(name -> isBrokerSum.test(name) && !name.equals(Names.BROKER_WATCHED_NANOS))
                .forEach(name -> {
                    figures.put(
                            name, metrics.unit(name), Math.rint(metrics.counter(name) * (spanNanos / watchedNanos)));
                    figures.putThroughput(name, metrics.unit(name), metrics.counter(name) * 1e9 / watchedNanos);
                });
        double cores = metrics.counter(Names.BROKER_CPU_NANOS) / watchedNanos;
        figures.put(Names.BROKER_CORES, cores);
        figures.put(Names.BROKER_COST, cores * spanNanos / messages);
    }

    /** Work of a fixed size ends within an interval; a rate over the whole of that interval would be too low. */
    private void endWithLastEvent(Figures figures, Span span, String messages, String bytes, String took) {
        Metrics metrics = span.tally().metrics();
        Long last = metrics.lastEvents().get(messages);
        if (last != null) {
            double seconds = (last - (last < workFromNanos ? span.startNanos() : workFromNanos)) / 1e9;
            figures.put(took, seconds);
            metrics.counters().keySet().stream()
                    .filter(counter -> counter.startsWith(bytes + "@topic-"))
                    .forEach(partition -> figures.putThroughput(partition, "B", metrics.counter(partition) / seconds));
            figures.putThroughput(messages, "msg", metrics.counter(messages) / seconds);
            figures.putThroughput(bytes, "B", metrics.counter(bytes) / seconds);
        }
    }
}
