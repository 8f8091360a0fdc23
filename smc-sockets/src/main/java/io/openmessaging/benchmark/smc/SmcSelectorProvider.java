package io.openmessaging.benchmark.smc;

import java.io.IOException;
import java.net.ProtocolFamily;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.channels.Channel;
import java.nio.channels.DatagramChannel;
import java.nio.channels.NetworkChannel;
import java.nio.channels.Pipe;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.spi.AbstractSelector;
import java.nio.channels.spi.SelectorProvider;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Hands out the JDK's own channels. While SMC is switched on, those that Kafka's code opens get an SMC socket; all
 * others, such as a worker's control connection or a metrics exporter, stay TCP.
 */
public final class SmcSelectorProvider extends SelectorProvider {
    /** What a JVM must be started with to use this provider. */
    public static final List<String> JVM_FLAGS = List.of(
            "-Djava.nio.channels.spi.SelectorProvider=" + SmcSelectorProvider.class.getName(),
            "--add-exports=java.base/sun.nio.ch=ALL-UNNAMED");

    /** The system property that switches SMC on from the start, for a broker: {@code ipv4}, {@code ipv6} or {@code off}. */
    public static final String SWITCH = "brokerlab.smc";

    /** The wire client opens its own sockets. */
    private static final List<String> KAFKA_PACKAGES =
            List.of("org.apache.kafka.", "kafka.", "io.openmessaging.benchmark.driver.kafka.wire.");

    private final SelectorProvider jdk;
    private final Conversion conversion;
    private final AtomicReference<@Nullable Lease> current = new AtomicReference<>();

    /** For the JVM. */
    public SmcSelectorProvider() {
        this(jdkProvider(), SmcChannels::convert, System.getProperty(SWITCH, "off"));
    }

    SmcSelectorProvider(SelectorProvider jdk, Conversion conversion, String setting) {
        this.jdk = jdk;
        this.conversion = conversion;
        switch (setting) {
            case "ipv4" -> current.set(new Lease(StandardProtocolFamily.INET));
            case "ipv6" -> current.set(new Lease(StandardProtocolFamily.INET6));
            case "off" -> {}
            default ->
                throw new IllegalArgumentException("-D" + SWITCH + " is '" + setting + "'; use ipv4, ipv6 or off");
        }
    }

    /** Empty when this JVM was started without {@link #JVM_FLAGS}. */
    public static Optional<SmcSelectorProvider> installed() {
        return provider() instanceof SmcSelectorProvider smc ? Optional.of(smc) : Optional.empty();
    }

    /**
     * Switches SMC on until the lease is closed. The family is explicit since the JVM would otherwise open IPv6 sockets
     * for IPv4 addresses, and SMC-R v2 falls back to TCP on those.
     */
    public Lease switchOn(ProtocolFamily family) {
        Lease lease = new Lease(family);
        current.set(lease);
        return lease;
    }

    @Override
    public SocketChannel openSocketChannel() throws IOException {
        Lease lease = current.get();
        if (lease == null || !calledByKafka()) {
            return jdk.openSocketChannel();
        }
        SocketChannel channel = jdk.openSocketChannel(lease.family);
        conversion.apply(channel, lease.family);
        return channel;
    }

    @Override
    public SocketChannel openSocketChannel(ProtocolFamily family) throws IOException {
        return jdk.openSocketChannel(family);
    }

    @Override
    public ServerSocketChannel openServerSocketChannel() throws IOException {
        Lease lease = current.get();
        if (lease == null || !calledByKafka()) {
            return jdk.openServerSocketChannel();
        }
        ServerSocketChannel channel = jdk.openServerSocketChannel(lease.family);
        conversion.apply(channel, lease.family);
        // The JDK had set this on the socket that was replaced.
        return channel.setOption(StandardSocketOptions.SO_REUSEADDR, true);
    }

    @Override
    public ServerSocketChannel openServerSocketChannel(ProtocolFamily family) throws IOException {
        return jdk.openServerSocketChannel(family);
    }

    @Override
    public DatagramChannel openDatagramChannel() throws IOException {
        return jdk.openDatagramChannel();
    }

    @Override
    public DatagramChannel openDatagramChannel(ProtocolFamily family) throws IOException {
        return jdk.openDatagramChannel(family);
    }

    @Override
    public Pipe openPipe() throws IOException {
        return jdk.openPipe();
    }

    @Override
    public AbstractSelector openSelector() throws IOException {
        return jdk.openSelector();
    }

    @Override
    public @Nullable Channel inheritedChannel() throws IOException {
        return jdk.inheritedChannel();
    }

    private static boolean calledByKafka() {
        return StackWalker.getInstance()
                .walk(frames -> frames.map(StackWalker.StackFrame::getClassName)
                        .filter(name -> !name.equals(SmcSelectorProvider.class.getName())
                                && !name.startsWith("java.nio.channels."))
                        .findFirst())
                .filter(caller -> KAFKA_PACKAGES.stream().anyMatch(caller::startsWith))
                .isPresent();
    }

    private static SelectorProvider jdkProvider() {
        try {
            return (SelectorProvider) Class.forName("sun.nio.ch.DefaultSelectorProvider")
                    .getMethod("get")
                    .invoke(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Start the JVM with " + String.join(" ", JVM_FLAGS), e);
        }
    }

    /** A time during which Kafka gets SMC sockets. Closing it late does not end a newer one. */
    public final class Lease implements AutoCloseable {
        private final ProtocolFamily family;

        private Lease(ProtocolFamily family) {
            this.family = family;
        }

        @Override
        public void close() {
            current.compareAndSet(this, null);
        }
    }

    interface Conversion {
        void apply(NetworkChannel channel, ProtocolFamily family) throws IOException;
    }
}
