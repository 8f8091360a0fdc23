package io.openmessaging.benchmark.spi.capture;

import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.capability.MessageHeader;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/**
 * How a replay's clients must be set up for one stream.
 *
 * @param producers for each topic
 * @param driver keys of the driver's file; a block of properties is a map
 * @param remarks words to put beside a key of {@code driver}, such as what in it is a guess
 * @param storedBytes the mean that the system would store for each message of an endless supply, written by those
 *     clients. The replay's payloads are fitted with it. Where they compress nothing, it is what a codec would leave,
 *     over the share that it leaves of the real messages. Empty where that is not known.
 */
public record Imitation(
        int producers,
        Settings driver,
        Map<String, String> remarks,
        Optional<ToDoubleFunction<Supplier<TrialMessage>>> storedBytes) {

    /** A message as the replay would make it. */
    public record TrialMessage(Optional<String> key, ByteBuffer payload, List<MessageHeader> headers) {}
}
