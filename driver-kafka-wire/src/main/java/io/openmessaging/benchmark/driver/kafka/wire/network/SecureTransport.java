package io.openmessaging.benchmark.driver.kafka.wire.network;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.common.network.ByteBufferSend;
import org.apache.kafka.common.network.ChannelBuilder;
import org.apache.kafka.common.network.ChannelMetadataRegistry;
import org.apache.kafka.common.network.CipherInformation;
import org.apache.kafka.common.network.ClientInformation;
import org.apache.kafka.common.network.KafkaChannel;
import org.apache.kafka.common.network.NetworkReceive;
import org.apache.kafka.common.network.NetworkSend;
import org.jspecify.annotations.Nullable;

/** A socket under Kafka's own TLS and SASL, which also logs in again before a session expires. */
final class SecureTransport implements SocketTransport {
    private final KafkaChannel channel;
    private final ReceiveBuffers buffers;

    SecureTransport(int broker, SelectionKey key, ChannelBuilder builder, ReceiveBuffers buffers) throws IOException {
        this.buffers = buffers;
        channel = builder.buildChannel(
                Integer.toString(broker), key, NetworkReceive.UNLIMITED, buffers, new Unrecorded());
        channel.finishConnect();
    }

    @Override
    public boolean handshake() throws IOException {
        if (!channel.ready()) {
            channel.prepare();
        }
        return channel.ready();
    }

    @Override
    public boolean write(RequestBytes request) throws IOException {
        if (!channel.hasSend()) {
            channel.setSend(new NetworkSend(channel.id(), new ByteBufferSend(request.pieces())));
        }
        if (!channel.ready() || channel.maybeBeginClientReauthentication(System::nanoTime)) {
            return false;
        }
        channel.write();
        if (channel.maybeCompleteSend() != null) {
            return true;
        }
        channel.selectionKey().interestOpsOr(SelectionKey.OP_WRITE);
        return false;
    }

    @Override
    public void read(Consumer<ByteBuffer> responses) throws IOException {
        for (Optional<NetworkReceive> early = channel.pollResponseReceivedDuringReauthentication();
                early.isPresent();
                early = channel.pollResponseReceivedDuringReauthentication()) {
            responses.accept(early.get().payload().rewind());
        }
        // The socket is not selected for bytes that TLS has already taken from it.
        for (boolean more = true; more && channel.selectionKey().isValid(); ) {
            more = channel.read() > 0 && channel.hasBytesBuffered();
            NetworkReceive whole = channel.maybeCompleteReceive();
            if (whole != null) {
                responses.accept(whole.payload());
                buffers.release(whole.payload());
            }
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    /** Kafka keeps these for metrics. */
    private static final class Unrecorded implements ChannelMetadataRegistry {
        @Override
        public void registerCipherInformation(CipherInformation cipher) {}

        @Override
        public @Nullable CipherInformation cipherInformation() {
            return null;
        }

        @Override
        public void registerClientInformation(ClientInformation client) {}

        @Override
        public @Nullable ClientInformation clientInformation() {
            return null;
        }

        @Override
        public void close() {}
    }
}
