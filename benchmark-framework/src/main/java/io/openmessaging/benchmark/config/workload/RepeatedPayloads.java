package io.openmessaging.benchmark.config.workload;

import static io.openmessaging.benchmark.config.MessagingKeys.PAYLOAD_FILE;
import static io.openmessaging.benchmark.config.MessagingKeys.PAYLOAD_LINES;
import static io.openmessaging.benchmark.config.MessagingKeys.REPEAT_PAYLOAD;

import io.openmessaging.benchmark.config.FillerPayloads;
import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.value.KeyDistributor;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.TypedKey;
import io.openmessaging.benchmark.spi.storage.Storage;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.zip.Deflater;

/** Refuses a user's payloads when they are so few that a codec would meet them twice in a batch. */
public final class RepeatedPayloads {
    private RepeatedPayloads() {}

    /** The cause and the ways out; empty when the run may go ahead. */
    public static Optional<String> refusal(Workload resolved, Storage storage) {
        Settings workload = resolved.keys();
        List<byte[]> payloads = resolved.payloads();
        if (payloads.isEmpty()
                || storage.compressedBatchBytes() == 0
                || workload.find(REPEAT_PAYLOAD).orElse(false)
                || FillerPayloads.alphabet(workload, payloads).isPresent()) {
            return Optional.empty();
        }
        MessagingWorkload messaging = resolved.messaging();
        // Keys deal the payloads over the partitions, whose batches fill side by side.
        long needed = (long) storage.compressedBatchBytes()
                * (messaging.keyDistributor() == KeyDistributor.NO_KEY ? 1 : messaging.partitionsPerTopic());
        if (messaging.onlyReadsExisting() || fill(payloads, needed)) {
            return Optional.empty();
        }
        long distinct = payloads.stream().map(ByteBuffer::wrap).distinct().count();
        TypedKey<String> source = source(resolved);
        return Optional.of(source.name() + ": " + workload.find(source).orElse("") + " gives "
                + (distinct == 1 ? "one message" : "only " + distinct + " distinct messages")
                + ", which would repeat within each compressed batch and shrink far more than real data."
                + " Give distinct messages that come to " + needed + " bytes when compressed"
                + (source.equals(PAYLOAD_LINES)
                        ? " (more lines); or generate them, with payloadFormat: json and a messageSize;"
                        : " (a folder of files, or one file with splitPayloadFile: true);"
                                + " or remove payloadFile (--set payloadFile=) and set randomBytesRatio;")
                + " or turn compression off; or accept it with repeatPayload: true");
    }

    /** The key that gave the payloads. */
    static TypedKey<String> source(Workload workload) {
        return workload.keys().has(PAYLOAD_LINES.name()) ? PAYLOAD_LINES : PAYLOAD_FILE;
    }

    /** A batch is full when its compressed size says so, and any codec tells that well enough. */
    private static boolean fill(List<byte[]> payloads, long bytes) {
        Set<ByteBuffer> seen = new HashSet<>();
        byte[] discarded = new byte[1 << 16];
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        try {
            Iterator<byte[]> rest = payloads.iterator();
            while (rest.hasNext() && (seen.size() < 2 || deflater.getBytesWritten() < bytes)) {
                byte[] payload = rest.next();
                if (seen.add(ByteBuffer.wrap(payload))) {
                    deflater.setInput(payload);
                    while (!deflater.needsInput()) {
                        deflater.deflate(discarded);
                    }
                }
            }
            deflater.finish();
            while (!deflater.finished()) {
                deflater.deflate(discarded);
            }
            return seen.size() > 1 && deflater.getBytesWritten() >= bytes;
        } finally {
            deflater.end();
        }
    }
}
