package io.openmessaging.benchmark.driver.kafka.wire.network;

import io.openmessaging.benchmark.driver.kafka.bounded.Background;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.ApiVersions;
import org.apache.kafka.clients.ClientUtils;
import org.apache.kafka.clients.Metadata;
import org.apache.kafka.clients.NetworkClient;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.internals.ClusterResourceListeners;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.requests.MetadataRequest;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.internals.LogContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows the leaders of many clients' topics, with Kafka's own client on a thread and a connection of its own. */
final class ClusterMetadata implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterMetadata.class);
    private static final long LONGEST_WAIT_MILLIS = 60_000;

    private final Map<String, TopicLeaders> topics = new ConcurrentHashMap<>();
    private final Metrics metrics = new Metrics();
    private final Metadata metadata;
    private final NetworkClient client;
    private final Thread thread = Background.daemon("wire-metadata", this::run);
    private int version = -1;
    private volatile boolean closed;

    ClusterMetadata(AbstractConfig config, LogContext log) {
        List<String> servers = config.getList("bootstrap.servers");
        metadata =
                new Metadata(
                        config.getLong("retry.backoff.ms"),
                        config.getLong("retry.backoff.max.ms"),
                        config.getLong("metadata.max.age.ms"),
                        log,
                        new ClusterResourceListeners()) {
                    @Override
                    protected MetadataRequest.Builder newMetadataRequestBuilder() {
                        return new MetadataRequest.Builder(List.copyOf(topics.keySet()), false);
                    }
                };
        ClientUtils.maybeBootstrapMetadataSynchronously(config, servers, metadata);
        client = ClientUtils.createNetworkClient(
                config, servers, metrics, "wire", log, new ApiVersions(), Time.SYSTEM, 1, metadata, null, null);
        thread.start();
    }

    TopicLeaders await(String name) {
        TopicLeaders topic = topics.computeIfAbsent(name, unused -> new TopicLeaders(name, this::refresh));
        if (topic.partitions() == 0) {
            metadata.requestUpdateForNewTopics();
            client.wakeup();
            topic.awaitPartitions();
        }
        return topic;
    }

    private void refresh() {
        if (!metadata.updateRequested()) {
            metadata.requestUpdate(false);
            client.wakeup();
        }
    }

    private void run() {
        while (!closed) {
            try {
                client.poll(LONGEST_WAIT_MILLIS, System.currentTimeMillis());
                if (metadata.updateVersion() != version) {
                    version = metadata.updateVersion();
                    topics.values().forEach(topic -> topic.follow(metadata));
                }
                metadata.maybeThrowAnyException();
            } catch (TopicAuthorizationException e) {
                refuse(e.unauthorizedTopics(), e);
            } catch (InvalidTopicException e) {
                refuse(e.invalidTopics(), e);
            } catch (KafkaException e) {
                refuse(topics.keySet(), e);
                // Some failures are thrown again at every poll.
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
            } catch (RuntimeException e) {
                LOG.warn("Asking for metadata failed: {}", BenchmarkException.describe(e));
            }
        }
        client.close();
        metrics.close();
    }

    private void refuse(Set<String> names, KafkaException cause) {
        names.stream().map(topics::get).filter(Objects::nonNull).forEach(topic -> topic.refuse(cause));
    }

    @Override
    public void close() {
        closed = true;
        client.wakeup();
        Background.awaitEnd(thread, Background.CLOSE_LIMIT);
    }
}
