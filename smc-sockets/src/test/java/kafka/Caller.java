package kafka;

import java.io.IOException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.spi.SelectorProvider;

/** Opens channels from Kafka's package, which is what the provider goes by. */
public final class Caller {
    private Caller() {}

    public static SocketChannel connection(SelectorProvider provider) throws IOException {
        return provider.openSocketChannel();
    }

    public static ServerSocketChannel listener(SelectorProvider provider) throws IOException {
        return provider.openServerSocketChannel();
    }
}
