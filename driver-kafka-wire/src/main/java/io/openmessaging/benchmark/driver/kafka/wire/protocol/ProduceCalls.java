package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.kafka.clients.ClientResponse;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.message.InitProducerIdRequestData;
import org.apache.kafka.common.message.InitProducerIdResponseData;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.InitProducerIdRequest;
import org.apache.kafka.common.requests.ProduceRequest;
import org.jspecify.annotations.Nullable;

/** A producer's requests. */
public final class ProduceCalls {
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final LeaderConnections network;
    private final short acks;
    private final LongConsumer throttledMillis;

    public ProduceCalls(LeaderConnections network, short acks, LongConsumer throttledMillis) {
        this.network = network;
        this.acks = acks;
        this.throttledMillis = throttledMillis;
    }

    /** Waits for a new producer id. */
    public Identity identify() {
        while (true) {
            List<ClientResponse> replies = new ArrayList<>();
            network.pollUntil(() -> network.anyBroker()
                    .filter(network::ready)
                    .map(broker -> askForId(broker, replies::add))
                    .orElse(false));
            network.pollUntil(() -> !replies.isEmpty());
            KafkaException failure = LeaderConnections.failureOf(replies.get(0));
            if (failure == null) {
                InitProducerIdResponseData answer = (InitProducerIdResponseData)
                        replies.get(0).responseBody().data();
                if (answer.errorCode() == Errors.NONE.code()) {
                    return new Identity(answer.producerId(), answer.producerEpoch());
                }
                failure = Errors.forCode(answer.errorCode()).exception();
            }
            if (!(failure instanceof RetriableException)) {
                throw failure;
            }
            LockSupport.parkNanos(RETRY_NANOS);
        }
    }

    private boolean askForId(Node broker, Consumer<ClientResponse> onReply) {
        InitProducerIdRequestData request =
                new InitProducerIdRequestData().setTransactionalId(null).setTransactionTimeoutMs(Integer.MAX_VALUE);
        network.send(broker, new InitProducerIdRequest.Builder(request), true, onReply);
        return true;
    }

    /** Sends batches by partition to a broker that is ready. A later poll gives each partition its outcome. */
    public void produce(Node broker, Map<Integer, EncodedBatch> batches, Outcomes outcomes) {
        ProduceRequestData.TopicProduceData topic = new ProduceRequestData.TopicProduceData()
                .setName(network.topic())
                .setTopicId(network.topicId());
        batches.forEach((partition, batch) -> topic.partitionData()
                .add(new ProduceRequestData.PartitionProduceData()
                        .setIndex(partition)
                        .setRecords(batch.seal())));
        ProduceRequestData request =
                new ProduceRequestData().setAcks(acks).setTimeoutMs(network.requestTimeoutMillis());
        request.topicData().add(topic);
        network.send(
                broker, ProduceRequest.builder(request), acks != 0, reply -> report(reply, batches.keySet(), outcomes));
    }

    private void report(ClientResponse reply, Set<Integer> partitions, Outcomes outcomes) {
        Set<Integer> open = new HashSet<>(partitions);
        KafkaException failure = LeaderConnections.failureOf(reply);
        if (failure == null && reply.hasResponse()) {
            ProduceResponseData answer =
                    (ProduceResponseData) reply.responseBody().data();
            throttledMillis.accept(answer.throttleTimeMs());
            for (ProduceResponseData.TopicProduceResponse topic : answer.responses()) {
                for (ProduceResponseData.PartitionProduceResponse part : topic.partitionResponses()) {
                    if (open.remove(part.index())) {
                        outcomes.accept(part.index(), failureOf(part));
                    }
                }
            }
            failure = open.isEmpty() ? null : new KafkaException("The broker's answer left a partition out");
        }
        for (int partition : open) {
            outcomes.accept(partition, failure);
        }
    }

    private static @Nullable KafkaException failureOf(ProduceResponseData.PartitionProduceResponse part) {
        Errors error = Errors.forCode(part.errorCode());
        // A duplicate was written by an earlier attempt.
        return error == Errors.NONE || error == Errors.DUPLICATE_SEQUENCE_NUMBER
                ? null
                : error.exception(part.errorMessage());
    }

    /** What the brokers know an idempotent producer by. */
    public record Identity(long producerId, short epoch) {
        public static final Identity NONE = new Identity(-1, (short) -1);
    }

    /** Told of each batch; the failure is null when it was acknowledged. */
    public interface Outcomes {
        void accept(int partition, @Nullable KafkaException failure);
    }
}
