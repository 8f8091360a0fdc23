package capabilities;

import static capabilities.Library.client;

import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.spi.capability.HeaderProducer;
import io.openmessaging.benchmark.spi.capability.MessageHeader;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/**
 * Goes with {@link HeaderDriver}.
 */
abstract class HeaderSender implements BenchmarkProducer, HeaderProducer {
    @Override
    public CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload, List<MessageHeader> headers) {
        return client.send(
                key, payload, headers.stream().collect(Collectors.toMap(MessageHeader::name, MessageHeader::value)));
    }
}
