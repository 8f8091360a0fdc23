package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.config.Arrivals;
import io.openmessaging.benchmark.config.Variety;
import io.openmessaging.benchmark.config.value.KeyDistributor;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What every producer of a run sends.
 *
 * @param payloads given payloads, sent in turn; when empty, a pool is generated from the seed
 * @param stampKey absent when messages are not stamped
 * @param stampInHeader the stamp travels beside the payload, and not in it
 * @param maxInFlight per producer; 0 for no limit
 * @param allProducers over all workers
 * @param compressedBatchBytes 0 without a codec
 * @param alphabet when present, the given payloads stand only for their size, and each message is new text of it
 * @param compactedTopics the topic of each producer whose messages may be compacted
 */
public record SendSettings(
        List<byte[]> payloads,
        int messageSize,
        double randomBytesRatio,
        int poolSize,
        long seed,
        @Nullable Long stampKey,
        KeyDistributor keys,
        int maxInFlight,
        int allProducers,
        Variety variety,
        int compressedBatchBytes,
        @Nullable String alphabet,
        Map<Integer, String> compactedTopics,
        boolean stampInHeader,
        Arrivals arrivals) {
    public SendSettings(
            List<byte[]> payloads,
            int messageSize,
            double randomBytesRatio,
            int poolSize,
            long seed,
            @Nullable Long stampKey,
            KeyDistributor keys,
            int maxInFlight,
            int allProducers) {
        this(
                payloads,
                messageSize,
                randomBytesRatio,
                poolSize,
                seed,
                stampKey,
                keys,
                maxInFlight,
                allProducers,
                Variety.PLAIN,
                0,
                null,
                Map.of(),
                false,
                Arrivals.EVEN);
    }
}
