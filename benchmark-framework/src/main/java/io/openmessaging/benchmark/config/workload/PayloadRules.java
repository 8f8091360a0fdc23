package io.openmessaging.benchmark.config.workload;

import static io.openmessaging.benchmark.config.MessagingKeys.MESSAGE_SIZE;
import static io.openmessaging.benchmark.config.MessagingKeys.MESSAGE_SIZE_DISTRIBUTION;
import static io.openmessaging.benchmark.config.MessagingKeys.PAYLOAD_FILE;
import static io.openmessaging.benchmark.config.MessagingKeys.PAYLOAD_FORMAT;
import static io.openmessaging.benchmark.config.MessagingKeys.PAYLOAD_LINES;
import static io.openmessaging.benchmark.config.MessagingKeys.RANDOMIZED_PAYLOAD_POOL_SIZE;
import static io.openmessaging.benchmark.config.MessagingKeys.RANDOM_BYTES_RATIO;
import static io.openmessaging.benchmark.config.MessagingKeys.SPLIT_PAYLOAD_FILE;
import static io.openmessaging.benchmark.config.MessagingKeys.USE_RANDOMIZED_PAYLOADS;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.Variety;
import io.openmessaging.benchmark.config.input.Values;
import io.openmessaging.benchmark.config.value.PayloadFormat;
import io.openmessaging.benchmark.spi.Key;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Settles what a workload sends: given payloads, or the sizes and pool of generated ones. */
final class PayloadRules {
    private static final long POOL_BYTES = 64L << 20;
    private static final long POOL_SIZE = 1000;
    private static final long GIB = 1L << 30;
    private static final String SIZES = "messageSizeDistribution";

    private final WorkloadDraft draft;
    private final PayloadFiles files;

    PayloadRules(WorkloadDraft draft, PayloadFiles files) {
        this.draft = draft;
        this.files = files;
    }

    /** Empty when payloads are generated. Where sizes vary, {@code messageSize} becomes their mean. */
    List<byte[]> resolve() {
        new MessagePartRules(draft).apply();
        Optional<String> lines = draft.values().find(PAYLOAD_LINES).filter(name -> !name.isBlank());
        if (lines.isPresent()) {
            return lines(lines.get());
        }
        if (isJson()) {
            refuseBeside(PAYLOAD_FORMAT, PAYLOAD_FILE, RANDOM_BYTES_RATIO);
        }
        Optional<String> file = draft.values().find(PAYLOAD_FILE).filter(name -> !name.isBlank());
        boolean askedForRandom = draft.values().find(USE_RANDOMIZED_PAYLOADS).orElse(false);
        if (file.isPresent() && !askedForRandom && !draft.values().has(SIZES)) {
            try {
                return given(file.get());
            } catch (BadInputException e) {
                draft.error("payloadFile", "payloadFile: " + e.getMessage());
                return List.of();
            }
        }
        if (file.isPresent()) {
            draft.warning(
                    "payloadFile",
                    "payloadFile is ignored, since "
                            + (askedForRandom ? "useRandomizedPayloads is true" : SIZES + " is given"));
        }
        if (draft.values().has(SIZES)) {
            readSizes();
        }
        generated(askedForRandom);
        return List.of();
    }

    private boolean isJson() {
        return draft.values().get(PAYLOAD_FORMAT) == PayloadFormat.JSON;
    }

    private void refuseBeside(Key chosen, Key... others) {
        for (Key other : others) {
            draft.refuse(
                    draft.values().has(other.name()),
                    other.name(),
                    chosen.name() + " and " + other.name() + " both say what the payloads are; keep one of them");
        }
    }

    private List<byte[]> lines(String name) {
        refuseBeside(PAYLOAD_LINES, PAYLOAD_FILE, PAYLOAD_FORMAT, RANDOM_BYTES_RATIO, MESSAGE_SIZE_DISTRIBUTION);
        try {
            List<byte[]> lines = files.lines(name);
            useMeanSize(meanSize(lines), PAYLOAD_LINES.name());
            return lines;
        } catch (BadInputException e) {
            draft.error(PAYLOAD_LINES.name(), PAYLOAD_LINES.name() + ": " + e.getMessage());
            return List.of();
        }
    }

    private static double meanSize(List<byte[]> payloads) {
        return payloads.stream().mapToInt(payload -> payload.length).average().orElseThrow();
    }

    private void readSizes() {
        try {
            Variety variety = Variety.of(draft.values());
            if (variety.sizes().isEmpty() || variety.sizes().stream().anyMatch(size -> size.weight() < 0)) {
                throw new IllegalArgumentException("write sizes with weights above 0, such as {100: 9, 4KiB: 1}");
            }
            useMeanSize(variety.meanSize(), SIZES);
        } catch (IllegalArgumentException e) {
            draft.error(SIZES, SIZES + ": " + e.getMessage());
        }
    }

    private void useMeanSize(double mean, String source) {
        if (draft.values().has("messageSize") && draft.whole(MESSAGE_SIZE) != Math.round(mean)) {
            draft.warning(
                    "messageSize",
                    "messageSize is ignored, since " + source + " gives the sizes; their mean is " + Math.round(mean));
        }
        draft.put("messageSize", Values.compact(Math.round(mean)));
    }

    private void generated(boolean askedForRandom) {
        if (askedForRandom && !isJson() && !draft.isWritten("randomBytesRatio")) {
            draft.warning(
                    "useRandomizedPayloads",
                    "without randomBytesRatio the payloads are all zeros, as in OMB; write randomBytesRatio: 0.5 for half-random ones");
        }
        long size = Math.max(
                1,
                draft.isValid()
                        ? Variety.of(draft.values()).sizes().stream()
                                .mapToLong(Variety.Size::bytes)
                                .max()
                                .orElse(draft.whole(MESSAGE_SIZE))
                        : 1);
        draft.put("useRandomizedPayloads", true);
        if (!isJson()) {
            draft.putIfAbsent("randomBytesRatio", Values.compact(new BigDecimal(askedForRandom ? "0" : "0.5")));
        }
        draft.putIfAbsent(
                "randomizedPayloadPoolSize", Values.compact(Math.max(1, Math.min(POOL_SIZE, POOL_BYTES / size))));
        long poolBytes = draft.whole(RANDOMIZED_PAYLOAD_POOL_SIZE) * size;
        if (poolBytes == 0) {
            draft.error(
                    "randomizedPayloadPoolSize",
                    "randomizedPayloadPoolSize is 0, so there is nothing to send; write 1 or more");
        } else if (poolBytes > GIB) {
            draft.warning(
                    "randomizedPayloadPoolSize",
                    "the payload pool needs " + (poolBytes >> 20)
                            + " MiB of heap; lower randomizedPayloadPoolSize, or raise -Xmx in HEAP_OPTS");
        }
    }

    private List<byte[]> given(String name) {
        List<byte[]> payloads = files.read(name);
        if (draft.values().find(SPLIT_PAYLOAD_FILE).orElse(false)) {
            return split(payloads, (int) draft.whole(MESSAGE_SIZE));
        }
        if (payloads.size() > 1) {
            useMeanSize(meanSize(payloads), "the folder " + name);
            return payloads;
        }
        int length = payloads.get(0).length;
        if (name.matches("(?i).*\\.(jsonl|ndjson)") && !draft.isWritten("messageSize")) {
            draft.warning(
                    "payloadFile",
                    "payloadFile sends all " + length + " bytes of " + name
                            + " as each message; for one line a message, write payloadLines");
        }
        draft.putIfAbsent("messageSize", length);
        if (length != draft.whole(MESSAGE_SIZE)) {
            draft.error(
                    "messageSize",
                    "messageSize is " + draft.whole(MESSAGE_SIZE) + ", but the payload file " + name + " has " + length
                            + " bytes; make them equal, or generate payloads by removing payloadFile (--set payloadFile=)");
        }
        return payloads;
    }

    /** What is left at the end of a file is not sent. */
    private static List<byte[]> split(List<byte[]> files, int size) {
        List<byte[]> pieces = new ArrayList<>();
        for (byte[] file : files) {
            for (int from = 0; size > 0 && size <= file.length - from; from += size) {
                pieces.add(Arrays.copyOfRange(file, from, from + size));
            }
        }
        if (pieces.isEmpty()) {
            throw new BadInputException("splitPayloadFile needs a messageSize that is no larger than the file");
        }
        return pieces;
    }
}
