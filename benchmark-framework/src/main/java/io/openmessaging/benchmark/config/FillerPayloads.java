package io.openmessaging.benchmark.config;

import static io.openmessaging.benchmark.config.MessagingKeys.NAME;
import static io.openmessaging.benchmark.config.MessagingKeys.PAYLOAD_FILE;

import io.openmessaging.benchmark.spi.Settings;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises the payload files that come with Brokerlab and OMB: random text that only stands for a size. */
public final class FillerPayloads {
    private static final Pattern NAME = Pattern.compile("(?i)(.*[/\\\\])?payload-\\d+[km]?b\\.data");
    private static final String HEX = "0123456789abcdef";
    private static final String ALPHANUMERIC = HEX + "ghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

    private FillerPayloads() {}

    /** The characters that the file is drawn from. Empty for a user's data, unless both name and content are a filler's. */
    public static Optional<String> alphabet(Settings workload, List<byte[]> payloads) {
        if (payloads.isEmpty()
                || !NAME.matcher(workload.find(PAYLOAD_FILE).orElse("")).matches()) {
            return Optional.empty();
        }
        BitSet used = new BitSet();
        for (byte[] payload : payloads) {
            for (byte character : payload) {
                used.set(Byte.toUnsignedInt(character));
            }
        }
        return Stream.of(HEX, ALPHANUMERIC)
                .filter(alphabet -> used.stream().allMatch(character -> alphabet.indexOf(character) >= 0))
                .findFirst()
                .filter(alphabet -> 2 * used.cardinality() > Math.min(alphabet.length(), payloads.get(0).length));
    }
}
