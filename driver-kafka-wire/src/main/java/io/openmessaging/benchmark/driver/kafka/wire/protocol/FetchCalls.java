package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.kafka.clients.ClientResponse;
import org.apache.kafka.clients.FetchSessionHandler;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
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
import org.jspecify.annotations.Nullable;

/** A consumer's requests, in a fetch session with each broker as Kafka's consumer has. */
public final class FetchCalls {
    private static final short LAST_VERSION_WITH_NAMES = 12;

    private final LeaderConnections network;
    private final int maxWaitMillis;
    private final int minBytes;
    private final int maxBytes;
    private final int maxPartitionBytes;
    private final LongConsumer throttledMillis;
    private final Map<Integer, FetchSessionHandler> sessions = new HashMap<>();

    public FetchCalls(LeaderConnections network, AbstractConfig config, LongConsumer throttledMillis) {
        this.network = network;
        this.maxWaitMillis = config.getInt("fetch.max.wait.ms");
        this.minBytes = config.getInt("fetch.min.bytes");
        this.maxBytes = config.getInt("fetch.max.bytes");
        this.maxPartitionBytes = config.getInt("max.partition.fetch.bytes");
        this.throttledMillis = throttledMillis;
    }

    /**
     * Asks a broker that is ready, and has no other fetch under way, for what follows these offsets. A later poll gives
     * the answer, which leaves out the partitions that have nothing new.
     */
    public void fetch(Node broker, Map<Integer, Long> offsets, Consumer<Answer> onAnswer) {
        FetchSessionHandler session =
                sessions.computeIfAbsent(broker.id(), id -> new FetchSessionHandler(network.log(), id));
        FetchSessionHandler.Builder wanted = session.newBuilder(offsets.size(), false);
        offsets.forEach((partition, offset) -> wanted.add(
                new TopicPartition(network.topic(), partition),
                new FetchRequest.PartitionData(
                        network.topicId(),
                        offset,
                        FetchRequest.INVALID_LOG_START_OFFSET,
                        maxPartitionBytes,
                        network.leaderEpoch(partition))));
        FetchSessionHandler.FetchRequestData changes = wanted.build();
        short version =
                network.topicId().equals(Uuid.ZERO_UUID) ? LAST_VERSION_WITH_NAMES : ApiKeys.FETCH.latestVersion();
        FetchRequest.Builder request = FetchRequest.Builder.forConsumer(
                        version, maxWaitMillis, minBytes, changes.toSend())
                .setMaxBytes(maxBytes)
                .metadata(changes.metadata())
                .removed(changes.toForget())
                .replaced(changes.toReplace());
        network.send(broker, request, true, reply -> onAnswer.accept(read(reply, session)));
    }

    private Answer read(ClientResponse reply, FetchSessionHandler session) {
        KafkaException failure = LeaderConnections.failureOf(reply);
        if (failure != null) {
            session.handleError(failure);
            return new Answer(List.of(), failure);
        }
        FetchResponse response = (FetchResponse) reply.responseBody();
        throttledMillis.accept(response.throttleTimeMs());
        if (!session.handleResponse(response, reply.requestHeader().apiVersion())) {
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
                        Errors.forCode(part.errorCode()).exception()));
            }
        }
        return new Answer(parts, null);
    }

    /** A failure here is that of every partition. */
    public record Answer(List<Part> parts, @Nullable KafkaException failure) {}

    /** The records are valid only while the answer is being taken. */
    public record Part(
            int partition,
            ByteBuffer records,
            long endOffset,
            @Nullable KafkaException failure) {}
}
