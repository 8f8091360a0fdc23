package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import io.openmessaging.benchmark.driver.kafka.wire.network.RequestBytes;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.utils.internals.ByteUtils;

/** Frames batches as a request to one topic, and leaves them where they lie. Kafka's own encoder walks each batch again. */
final class ProduceEncoding {
    static final int HIGHEST_VERSION = 13;
    static final int LAST_VERSION_WITH_NAMES = 12;
    private static final int FIRST_FLEXIBLE_VERSION = 9;

    private static final int FIXED_BYTES = 64;
    private static final int BYTES_A_PARTITION = 10;

    private ProduceEncoding() {}

    static RequestBytes request(
            RequestHeader header,
            short acks,
            int timeoutMillis,
            String topic,
            Uuid topicId,
            List<ProduceCalls.Entry> entries) {
        boolean flexible = header.apiVersion() >= FIRST_FLEXIBLE_VERSION;
        byte[] client = header.clientId().getBytes(StandardCharsets.UTF_8);
        ByteBuffer out =
                ByteBuffer.allocate(FIXED_BYTES + client.length + topic.length() + BYTES_A_PARTITION * entries.size());
        out.putInt(0).putShort(ApiKeys.PRODUCE.id).putShort(header.apiVersion()).putInt(header.correlationId());
        out.putShort((short) client.length).put(client);
        // Flexible versions end the header with no tags. Then comes no transactional id.
        out.putShort((short) (flexible ? 0 : -1)).putShort(acks).putInt(timeoutMillis);
        length(out, 1, flexible);
        name(out, header.apiVersion(), topic, topicId);
        length(out, entries.size(), flexible);

        RequestBytes request = new RequestBytes(2 * entries.size() + (flexible ? 1 : 0));
        int from = 0;
        for (ProduceCalls.Entry entry : entries) {
            EncodedBatch batch = entry.batch();
            length(out.putInt(entry.partition()), batch.size(), flexible);
            request.add(out.slice(from, out.position() - from)).add(batch.seal());
            from = out.position();
            if (flexible) {
                out.put((byte) 0);
            }
        }
        if (flexible) {
            // No tags for the last partition, the topic or the request.
            request.add(out.slice(from, 3));
        }
        out.putInt(0, Math.toIntExact(request.size() - Integer.BYTES));
        return request;
    }

    private static void name(ByteBuffer out, short version, String topic, Uuid id) {
        if (version > LAST_VERSION_WITH_NAMES) {
            out.putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
            return;
        }
        if (version >= FIRST_FLEXIBLE_VERSION) {
            length(out, topic.length(), true);
        } else {
            out.putShort((short) topic.length());
        }
        out.put(topic.getBytes(StandardCharsets.US_ASCII));
    }

    private static void length(ByteBuffer out, int length, boolean flexible) {
        if (flexible) {
            ByteUtils.writeUnsignedVarint(length + 1, out);
        } else {
            out.putInt(length);
        }
    }
}
