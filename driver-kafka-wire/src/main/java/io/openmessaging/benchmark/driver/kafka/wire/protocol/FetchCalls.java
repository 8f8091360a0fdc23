package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import io.openmessaging.benchmark.driver.kafka.wire.network.BrokerConnection;
import io.openmessaging.benchmark.driver.kafka.wire.network.ClientConnections;
import io.openmessaging.benchmark.driver.kafka.wire.network.TopicLeaders;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.kafka.clients.FetchSessionHandler;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.errors.NetworkException;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.requests.FetchRequest;
import org.apache.kafka.common.requests.FetchResponse;
import org.apache.kafka.common.utils.internals.LogContext;
import org.jspecify.annotations.Nullable;

/** A consumer's requests, in a fetch session with each broker as Kafka's consumer has. */
public final class FetchCalls {
    public static final int NO_REPLICA = -1;

    private static final short LAST_VERSION_WITH_NAMES = 12;

    private final ClientConnections network;
    private final int maxWaitMillis;
    private final int minBytes;
    private final int maxBytes;
    private final int maxPartitionBytes;
    private final String rack;
    private final LongConsumer throttledMillis;
    private final Map<Integer, FetchSessionHandler> sessions = new HashMap<>();

    public FetchCalls(ClientConnections network, AbstractConfig config, LongConsumer throttledMillis) {
        this.network = network;
        this.maxWaitMillis = config.getInt("fetch.max.wait.ms");
        this.minBytes = config.getInt("fetch.min.bytes");
        this.maxBytes = config.getInt("fetch.max.bytes");
        this.maxPartitionBytes = config.getInt("max.partition.fetch.bytes");
        this.rack = config.getString("client.rack");
        this.throttledMillis = throttledMillis;
    }

    /**
     * Asks a broker that is ready, and has no other fetch under way, for what follows these offsets. The answer
     * leaves out the partitions that have nothing new.
     */
    public void fetch(BrokerConnection broker, Map<Integer, Long> offsets, Consumer<Answer> onAnswer) {
        TopicLeaders topic = network.topic();
        FetchSessionHandler session = sessions.computeIfAbsent(
                broker.brokerId(), id -> new FetchSessionHandler(new LogContext("[Wire] "), id));
        FetchSessionHandler.Builder wanted = session.newBuilder(offsets.size(), false);
        offsets.forEach((partition, offset) -> wanted.add(
                new TopicPartition(topic.name(), partition),
                new FetchRequest.PartitionData(
                        topic.id(),
                        offset,
                        FetchRequest.INVALID_LOG_START_OFFSET,
                        maxPartitionBytes,
                        topic.leaderEpoch(partition))));
        FetchSessionHandler.FetchRequestData changes = wanted.build();
        short version = broker.version(
                ApiKeys.FETCH, topic.id().equals(Uuid.ZERO_UUID) ? LAST_VERSION_WITH_NAMES : Short.MAX_VALUE);
        FetchRequest.Builder request = FetchRequest.Builder.forConsumer(
                        version, maxWaitMillis, minBytes, changes.toSend())
                .setMaxBytes(maxBytes)
                .metadata(changes.metadata())
                .removed(changes.toForget())
                .replaced(changes.toReplace())
                .rackId(rack);
        broker.send(request.build(version), (response, failure) -> {
            if (response != null) {
                onAnswer.accept(read((FetchResponse) response, version, session));
            } else {
                session.handleError(failure);
                onAnswer.accept(new Answer(List.of(), failure));
            }
        });
    }

    private Answer read(FetchResponse response, short version, FetchSessionHandler session) {
        throttledMillis.accept(response.throttleTimeMs());
        if (!session.handleResponse(response, version)) {
            // A throttled broker answers with nothing, and no error.
            return new Answer(
                    List.of(),
                    response.error() == Errors.NONE
                            ? new NetworkException("The answer does not match the fetch session")
                            : response.error().exception());
        }
        List<Part> parts = new ArrayList<>();
        for (FetchResponseData.FetchableTopicResponse topic : response.data().responses()) {
            for (FetchResponseData.PartitionData part : topic.partitions()) {
                parts.add(new Part(
                        part.partitionIndex(),
                        ((MemoryRecords) FetchResponse.recordsOrFail(part)).buffer(),
                        part.highWatermark(),
                        part.preferredReadReplica(),
                        Errors.forCode(part.errorCode()).exception()));
            }
        }
        return new Answer(parts, null);
    }

    /** A failure here is that of every partition. */
    public record Answer(List<Part> parts, @Nullable KafkaException failure) {}

    /** The records are valid only while the answer is being taken. The replica is the broker to ask instead, if any. */
    public record Part(
            int partition,
            ByteBuffer records,
            long endOffset,
            int replica,
            @Nullable KafkaException failure) {}
}
