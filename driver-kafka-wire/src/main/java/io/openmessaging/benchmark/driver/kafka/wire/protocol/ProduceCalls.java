package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import io.openmessaging.benchmark.driver.kafka.wire.network.BrokerConnection;
import io.openmessaging.benchmark.driver.kafka.wire.network.ClientConnections;
import io.openmessaging.benchmark.driver.kafka.wire.network.RequestBytes;
import io.openmessaging.benchmark.driver.kafka.wire.network.TopicLeaders;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.InitProducerIdRequestData;
import org.apache.kafka.common.message.InitProducerIdResponseData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.InitProducerIdRequest;
import org.apache.kafka.common.requests.RequestHeader;
import org.jspecify.annotations.Nullable;

/** A producer's requests. Used under its lock. */
public final class ProduceCalls {
    private final ClientConnections network;
    private final short acks;
    private final LongConsumer throttledMillis;

    public ProduceCalls(ClientConnections network, short acks, LongConsumer throttledMillis) {
        this.network = network;
        this.acks = acks;
        this.throttledMillis = throttledMillis;
    }

    /** Asks a broker that is ready for a new producer id. One of the two is told. */
    public static void identify(
            BrokerConnection broker, Consumer<Identity> onAnswer, Consumer<KafkaException> onFailure) {
        InitProducerIdRequestData request =
                new InitProducerIdRequestData().setTransactionalId(null).setTransactionTimeoutMs(Integer.MAX_VALUE);
        short version = broker.version(ApiKeys.INIT_PRODUCER_ID, Short.MAX_VALUE);
        broker.send(new InitProducerIdRequest.Builder(request).build(version), (response, failure) -> {
            if (response == null) {
                onFailure.accept(failure);
                return;
            }
            InitProducerIdResponseData answer = (InitProducerIdResponseData) response.data();
            if (answer.errorCode() == Errors.NONE.code()) {
                onAnswer.accept(new Identity(answer.producerId(), answer.producerEpoch()));
            } else {
                onFailure.accept(Errors.forCode(answer.errorCode()).exception());
            }
        });
    }

    /** Sends at most one batch for each partition to a broker that is ready. */
    public void produce(BrokerConnection broker, List<Entry> entries) {
        TopicLeaders topic = network.topic();
        Uuid id = topic.id();
        short version = broker.version(
                ApiKeys.PRODUCE,
                id.equals(Uuid.ZERO_UUID) ? ProduceEncoding.LAST_VERSION_WITH_NAMES : ProduceEncoding.HIGHEST_VERSION);
        RequestHeader header = broker.header(ApiKeys.PRODUCE, version);
        RequestBytes bytes =
                ProduceEncoding.request(header, acks, network.requestTimeoutMillis(), topic.name(), id, entries);
        broker.send(header, bytes, acks != 0, (response, failure) -> {
            if (response != null) {
                report((ProduceResponseData) response.data(), entries);
                return;
            }
            for (Entry entry : entries) {

                entry.answered(failure);
            }
        });
    }

    private void report(ProduceResponseData answer, List<Entry> entries) {
        throttledMillis.accept(answer.throttleTimeMs());
        Map<Integer, ProduceResponseData.PartitionProduceResponse> parts = new HashMap<>();
        for (ProduceResponseData.TopicProduceResponse topic : answer.responses()) {
            for (ProduceResponseData.PartitionProduceResponse part : topic.partitionResponses()) {
                parts.put(part.index(), part);
            }
        }
        for (Entry entry : entries) {
            entry.answered(failureOf(parts.get(entry.partition())));
        }
    }

    private static @Nullable KafkaException failureOf(ProduceResponseData.@Nullable PartitionProduceResponse part) {
        if (part == null) {
            return new KafkaException("The broker's answer left a partition out");
        }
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

    /** One partition's part of a request. */
    public interface Entry {
        int partition();

        EncodedBatch batch();

        /** The failure is null when the batch was acknowledged. */
        void answered(@Nullable KafkaException failure);
    }
}
