package io.openmessaging.benchmark.driver.tiered.kafka;

import io.openmessaging.benchmark.driver.kafka.BrokerMetric;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Metric.Better;
import io.openmessaging.benchmark.spi.usage.Usage;
import java.util.List;

/** The MBeans of tiered storage. A broker that lacks one is passed over. */
final class RemoteMetrics {
    static final String UPLOADED_BYTES = "broker.remote.upload.bytes";
    static final String UPLOAD_ERRORS = "broker.remote.uploadErrors";
    static final String FETCHED_BYTES = "broker.remote.fetch.bytes";
    static final String FETCH_ERRORS = "broker.remote.fetchErrors";
    static final String FETCH_TIMEOUTS = "broker.remote.fetchTimeouts";
    static final String DELETES = "broker.remote.delete.operations";
    static final String DELETE_ERRORS = "broker.remote.deleteErrors";

    private static final String TOPICS = "kafka.server:type=BrokerTopicMetrics,name=";
    private static final String PLUG_IN = "dev.brokerlab:type=S3RemoteStorageManager";

    private RemoteMetrics() {}

    /** Our plug-in counts what a store bills. With another, only the size of the segments that it is given is known. */
    static List<BrokerMetric> usage() {
        return List.of(
                new BrokerMetric(Usage.ofSystem(Usage.STORE), PLUG_IN, "UploadedBytes", true),
                new BrokerMetric(Usage.ofSystem(Usage.SEGMENTS), PLUG_IN, "UploadedSegments", true),
                new BrokerMetric(Usage.ofSystem(Usage.PUTS), PLUG_IN, "PutRequests", true),
                new BrokerMetric(Usage.ofSystem(Usage.GETS), PLUG_IN, "GetRequests", true),
                new BrokerMetric(Usage.derived(Usage.STORE), TOPICS + "RemoteCopyBytesPerSec", "Count", true));
    }

    static List<BrokerMetric> of(Dialect dialect) {
        if (dialect == Dialect.CONFLUENT) {
            return List.of(
                    new BrokerMetric(FETCHED_BYTES, "B", "kafka.server:type=TierFetcher", "BytesFetchedTotal", true)
                            .meaning(Better.HIGHER, "remote read", Metric.Trait.FETCHED));
        }
        return List.of(
                BrokerMetric.meter(UPLOADED_BYTES, "B", TOPICS + "RemoteCopyBytesPerSec")
                        .meaning(Better.HIGHER, "remote upload"),
                BrokerMetric.meter("broker.remote.upload.operations", "segments", TOPICS + "RemoteCopyRequestsPerSec")
                        .meaning(Better.HIGHER, "remote upload"),
                BrokerMetric.meter(UPLOAD_ERRORS, "errors", TOPICS + "RemoteCopyErrorsPerSec")
                        .meaning(Better.LOWER, "failed uploads"),
                BrokerMetric.gauge("broker.remote.uploadLag", "B", TOPICS + "RemoteCopyLagBytes")
                        .meaning(Better.LOWER, "bytes waiting for upload"),
                BrokerMetric.meter(FETCHED_BYTES, "B", TOPICS + "RemoteFetchBytesPerSec")
                        .meaning(Better.HIGHER, "remote read", Metric.Trait.FETCHED),
                BrokerMetric.meter("broker.remote.fetch.operations", "reads", TOPICS + "RemoteFetchRequestsPerSec")
                        .meaning(Better.HIGHER, "remote read"),
                BrokerMetric.meter(FETCH_ERRORS, "errors", TOPICS + "RemoteFetchErrorsPerSec")
                        .meaning(Better.LOWER, "failed remote reads"),
                BrokerMetric.meter(
                                FETCH_TIMEOUTS,
                                "reads",
                                "kafka.server:type=DelayedRemoteFetchMetrics,name=ExpiresPerSec")
                        .meaning(Better.LOWER, "timed-out remote reads"),
                BrokerMetric.gauge(
                                "broker.remote.fetchQueue",
                                "reads",
                                // Its domain differs between releases.
                                "*:type=RemoteStorageThreadPool,name=RemoteLogReaderTaskQueueSize")
                        .meaning(Better.NEITHER, "queued remote reads"),
                BrokerMetric.meter(DELETES, "segments", TOPICS + "RemoteDeleteRequestsPerSec")
                        .meaning(Better.HIGHER, "remote delete"),
                BrokerMetric.meter(DELETE_ERRORS, "errors", TOPICS + "RemoteDeleteErrorsPerSec")
                        .meaning(Better.LOWER, "failed deletes"),
                BrokerMetric.gauge("broker.remote.deleteLag", "B", TOPICS + "RemoteDeleteLagBytes")
                        .meaning(Better.LOWER, "bytes waiting for deletion"),
                new BrokerMetric("broker.store.fetch.bytes", "B", PLUG_IN, "FetchedBytes", true)
                        .meaning(Better.HIGHER, "store read", Metric.Trait.FETCHED),
                new BrokerMetric("broker.store.fetch.operations", "GETs", PLUG_IN, "Fetches", true)
                        .meaning(Better.HIGHER, "store read"));
    }
}
