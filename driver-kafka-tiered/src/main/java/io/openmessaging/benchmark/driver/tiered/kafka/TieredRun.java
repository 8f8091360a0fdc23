package io.openmessaging.benchmark.driver.tiered.kafka;

import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.storage.Progress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.jspecify.annotations.Nullable;

/** What the lead worker does and knows about the tiering of one run's topics. */
final class TieredRun implements AutoCloseable {
    private final TieredFile file;
    private final TieredTopics topics;
    private final BrokerTotals brokers = new BrokerTotals();
    private final StoredObjects objects;
    private final Offload offload;
    private final BackgroundStep offloading;
    private final BackgroundStep expiring;
    private volatile long unread;
    private volatile boolean retains;

    TieredRun(TieredFile file, TieredTopics topics) {
        this.file = file;
        this.topics = topics;
        this.objects = new StoredObjects(file.store(), topics);
        this.offload = new Offload(file, topics, brokers);
        this.offloading = new BackgroundStep("offload", offload);
        this.expiring = new BackgroundStep("expiry", new Expiry(file.dialect(), topics, objects, brokers));
    }

    /** The Kafka driver's probes, with this run's own. */
    List<Probe> watch(List<Probe> kafka) {
        return Stream.concat(kafka.stream().map(brokers::listeningTo), Stream.of(new Watch()))
                .toList();
    }

    Progress offload(long messages) {
        unread = messages;
        Progress progress = offloading.poll();
        return progress.done() ? progress.withEnds(offload.covered().byTopic()) : progress;
    }

    Progress expire() {
        return expiring.poll();
    }

    Optional<String> stallCause() {
        return file.isTiered() ? StallCauses.ofStalledRead(brokers, topics.timers()) : Optional.empty();
    }

    void retain(Duration time, long bytes) throws InterruptedException {
        retains = true;
        Map<String, String> bounds = new HashMap<>();
        bound(bounds, "retention.ms", Dialect.KAFKA.localMillis, time.toMillis());
        bound(bounds, "retention.bytes", Dialect.KAFKA.localBytes, bytes);
        topics.configure(bounds);
    }

    /** Kafka refuses a local retention above the whole. */
    private void bound(Map<String, String> bounds, String whole, String local, long limit) {
        if (limit > 0) {
            bounds.put(whole, String.valueOf(limit));
            long kept = Long.parseLong(file.topicConfig().getOrDefault(local, "-2"));
            if (kept == -1 || kept > limit) {
                bounds.put(local, String.valueOf(limit));
            }
        }
    }

    /** A run's topics are new, so a partition's first offset is the number of messages that have gone. */
    Map<String, Long> removed() throws InterruptedException {
        Map<String, Long> removed = new HashMap<>();
        topics.offsets(OffsetSpec.earliest())
                .byPartition()
                .forEach((partition, first) -> removed.put(partition.toString(), first));
        return removed;
    }

    @Override
    public void close() {
        offloading.close();
        expiring.close();
        objects.close();
    }

    /** Reports the upload lag by offsets, which needs no JMX, and gives the verdicts. */
    private final class Watch implements Probe {
        private final UploadPace pace = new UploadPace();
        private volatile long uploaded = -1;
        private @Nullable Long firstSampleNanos;

        @Override
        public String name() {
            return "kafka-tiering";
        }

        @Override
        public void sample(MetricSink sink) throws InterruptedException {
            if (firstSampleNanos == null) {
                firstSampleNanos = System.nanoTime();
                topics.readTimers();
            }
            Optional<Offsets> tiered = file.dialect().tellsOffsets() ? topics.uploaded() : Optional.empty();
            if (tiered.isPresent()) {
                uploaded = Math.max(uploaded, tiered.get().sum());
                Offsets written = topics.offsets(OffsetSpec.latest());
                pace.note((System.nanoTime() - firstSampleNanos) / 1e9, tiered.get(), written);
                sink.gauge("tier.uploadLag", "msg", (double) tiered.get().shortOf(written));
            }
        }

        @Override
        public List<Check> checks(Map<String, Double> summary) {
            Optional<UploadPace.Shortfall> shortfall = pace.shortfallAfter(
                    summary.getOrDefault("faults.endSeconds", 0.0),
                    topics.timers().remoteTask());
            List<Check> checks = new ArrayList<>(List.of(UploadsCheck.of(uploaded, brokers, shortfall)));
            if (!expiring.hasStarted()) {
                offload.coldness()
                        .map(cold -> RemoteReadsCheck.of(cold, brokers.remoteBytesRead(), unread, summary))
                        .ifPresent(checks::add);
            }
            if (retains) {
                checks.add(new RetentionCheck(topics, objects, brokers).judge());
            }
            return checks;
        }
    }
}
