package io.openmessaging.benchmark.smc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProtocolFamily;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.nio.channels.spi.SelectorProvider;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import kafka.Caller;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Puts a second TCP socket where the SMC one would go, so that the real system calls run on any Linux. */
@EnabledOnOs(OS.LINUX)
class SmcSelectorProviderTest {
    private static final int AF_INET = 2;

    private final List<ProtocolFamily> converted = new ArrayList<>();

    @Test
    void onlyKafkasChannelsAreConvertedAndOnlyDuringALease() throws IOException {
        SmcSelectorProvider provider = provider("off");
        Caller.connection(provider).close();
        try (SmcSelectorProvider.Lease lease = provider.switchOn(StandardProtocolFamily.INET)) {
            provider.openSocketChannel().close();
            provider.openServerSocketChannel().close();
            assertThat(converted).isEmpty();
            Caller.connection(provider).close();
        }
        Caller.connection(provider).close();
        assertThat(converted).containsExactly(StandardProtocolFamily.INET);
    }

    @Test
    void anOldLeaseThatClosesLateLeavesTheNewOneOn() throws IOException {
        SmcSelectorProvider provider = provider("off");
        SmcSelectorProvider.Lease old = provider.switchOn(StandardProtocolFamily.INET);
        provider.switchOn(StandardProtocolFamily.INET);
        old.close();
        Caller.connection(provider).close();
        assertThat(converted).hasSize(1);
    }

    @Test
    void convertedChannelsAreIpv4AndCarryData() throws IOException {
        SmcSelectorProvider provider = provider("ipv4");
        try (ServerSocketChannel listener = Caller.listener(provider).bind(new InetSocketAddress("127.0.0.1", 0));
                SocketChannel client = Caller.connection(provider);
                SocketChannel other = Caller.connection(provider)) {
            assertThat(listener.getOption(StandardSocketOptions.SO_REUSEADDR)).isTrue();
            assertThatThrownBy(() -> other.bind(new InetSocketAddress("::1", 0)))
                    .isInstanceOf(UnsupportedAddressTypeException.class);
            client.connect(listener.getLocalAddress());
            client.write(ByteBuffer.wrap(new byte[] {42}));
            try (SocketChannel accepted = listener.accept()) {
                assertThat(accepted.socket().getInputStream().read()).isEqualTo(42);
            }
        }
    }

    @Test
    void theSocketUnderTheChannelIsANewOne() throws IOException {
        try (SocketChannel channel = SocketChannel.open(StandardProtocolFamily.INET)) {
            channel.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
            SmcChannels.replaceSocket(channel, AF_INET, 0);
            assertThat(channel.getOption(StandardSocketOptions.SO_KEEPALIVE)).isFalse();
        }
    }

    @Test
    void withoutSmcAChannelFailsAndIsNeverLeftAsTcp() throws IOException {
        assumeTrue(SmcChannels.refusal().isPresent());
        SocketChannel channel = SocketChannel.open(StandardProtocolFamily.INET);
        assertThatThrownBy(() -> SmcChannels.convert(channel, StandardProtocolFamily.INET))
                .hasMessageStartingWith("Cannot open an SMC socket");
        assertThat(channel.isOpen()).isFalse();
    }

    @Test
    void aMistypedSwitchStopsTheBroker() {
        assertThatThrownBy(() -> provider("true")).hasMessageContaining("use ipv4, ipv6 or off");
    }

    @Test
    void theLauncherInstallsTheProvider() throws IOException {
        assertThat(Files.readAllLines(Path.of("../bin/jvm.options"))).containsAll(SmcSelectorProvider.JVM_FLAGS);
    }

    private SmcSelectorProvider provider(String setting) {
        return new SmcSelectorProvider(
                SelectorProvider.provider(),
                (channel, family) -> {
                    converted.add(family);
                    SmcChannels.replaceSocket(channel, AF_INET, 0);
                },
                setting);
    }
}
