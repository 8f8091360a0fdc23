package io.openmessaging.benchmark.config.workload;

import static io.openmessaging.benchmark.config.MessagingKeys.HEADERS;
import static io.openmessaging.benchmark.config.MessagingKeys.HEADER_SIZES;
import static io.openmessaging.benchmark.config.MessagingKeys.KEY_COUNT;
import static io.openmessaging.benchmark.config.MessagingKeys.KEY_DISTRIBUTOR;
import static io.openmessaging.benchmark.config.MessagingKeys.KEY_SIZE;
import static io.openmessaging.benchmark.config.MessagingKeys.TOMBSTONE_RATIO;

import io.openmessaging.benchmark.config.TopicNames;
import io.openmessaging.benchmark.config.value.KeyDistributor;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.capability.MessageHeader;
import io.openmessaging.benchmark.text.SecretNames;
import java.util.Set;

/** Checks what a message has beside its payload, or in its place: the key, the headers, and tombstones. */
final class MessagePartRules {
    private static final int MAX_HEADER_BYTES = 1 << 20;
    private static final int KEY_CHARACTERS = 64;
    /** Random keys of this size are nobody else's. */
    private static final int UNIQUE_KEY_SIZE = 8;

    private final WorkloadDraft draft;

    MessagePartRules(WorkloadDraft draft) {
        this.draft = draft;
    }

    void apply() {
        checkKeys();
        checkHeaders();
        if (draft.values().get(TOMBSTONE_RATIO) == 1) {
            draft.error(
                    TOMBSTONE_RATIO.name(),
                    "tombstoneRatio is 1, so there is nothing to delete; write a share below 1, such as 0.01");
            draft.remove(TOMBSTONE_RATIO.name());
        }
    }

    private void checkKeys() {
        Settings values = draft.values();
        long size = draft.whole(KEY_SIZE);
        if (draft.isValid() && values.get(KEY_DISTRIBUTOR) == KeyDistributor.NO_KEY) {
            String fix = " needs keys; add keyDistributor: ZIPF, RANDOM_NANO or KEY_ROUND_ROBIN";
            draft.refuse(values.get(TOMBSTONE_RATIO) > 0, TOMBSTONE_RATIO.name(), TOMBSTONE_RATIO.name() + fix);
            if (size > 0) {
                draft.warning(KEY_SIZE.name(), KEY_SIZE.name() + fix);
            }
        } else if (size > 0) {
            draft.refuse(
                    size < UNIQUE_KEY_SIZE && TopicNames.of(values).existing(),
                    KEY_SIZE.name(),
                    "keys this short could equal those in an existing topic, and compaction would then remove their values; write "
                            + UNIQUE_KEY_SIZE + " or more, or let the run create its topics");
            long most = (long) Math.pow(KEY_CHARACTERS, (double) size);
            draft.refuse(
                    most < values.get(KEY_COUNT),
                    KEY_SIZE.name(),
                    "keySize " + size + " allows only " + most + " distinct keys; raise it, or lower keyCount");
        }
    }

    private void checkHeaders() {
        Set<String> fixed = draft.values().properties(HEADERS.name()).keySet();
        Settings sized = draft.values().section(HEADER_SIZES.name());
        for (String name : fixed) {
            checkName(HEADERS, name);
            draft.refuse(
                    SecretNames.isSecret(name),
                    HEADERS.name() + "." + name,
                    "headers: " + name
                            + " is named like a secret, and its value would be stored with the results; give only its size, in headerSizes");
        }
        for (String name : sized.asMap().keySet()) {
            checkName(HEADER_SIZES, name);
            double size = sized.number(name).orElseThrow();
            draft.refuse(
                    size < 0 || size > MAX_HEADER_BYTES || size != Math.rint(size),
                    HEADER_SIZES.name() + "." + name,
                    "headerSizes: write a whole number of bytes for " + name + ", from 0 to " + MAX_HEADER_BYTES);
            draft.refuse(
                    fixed.contains(name),
                    HEADER_SIZES.name() + "." + name,
                    "headerSizes: " + name + " is in headers too; keep one of them");
        }
    }

    private void checkName(Key key, String name) {
        draft.refuse(
                name.equals(MessageHeader.STAMP),
                key.name() + "." + name,
                key.name() + ": the header " + name + " holds the stamp; choose another name");
    }
}
