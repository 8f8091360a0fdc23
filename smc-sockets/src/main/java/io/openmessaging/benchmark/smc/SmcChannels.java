package io.openmessaging.benchmark.smc;

import com.sun.jna.LastErrorException;
import java.io.IOException;
import java.net.ProtocolFamily;
import java.net.StandardProtocolFamily;
import java.nio.channels.NetworkChannel;
import java.util.Optional;

/** Turns a new TCP channel into an SMC one, by putting an AF_SMC socket under its file descriptor. */
public final class SmcChannels {
    private static final int AF_SMC = 43;
    private static final int SOCK_STREAM = 1;
    private static final int SMCPROTO_SMC = 0;
    private static final int SMCPROTO_SMC6 = 1;

    private SmcChannels() {}

    /** Why this host gives no SMC socket; empty when it does. Asking makes the kernel load its module, if it can. */
    public static Optional<String> refusal() {
        if (!System.getProperty("os.name").equals("Linux")) {
            return Optional.of("SMC needs Linux");
        }
        try {
            Libc.CALLS.close(Libc.CALLS.socket(AF_SMC, SOCK_STREAM, SMCPROTO_SMC));
            return Optional.empty();
        } catch (LastErrorException | LinkageError e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    /**
     * Takes a channel that is neither bound nor connected, and closes it on failure.
     *
     * @param family the one that the channel was opened with
     */
    public static <C extends NetworkChannel> C convert(C channel, ProtocolFamily family) throws IOException {
        return replaceSocket(
                channel, AF_SMC, family.equals(StandardProtocolFamily.INET6) ? SMCPROTO_SMC6 : SMCPROTO_SMC);
    }

    static <C extends NetworkChannel> C replaceSocket(C channel, int domain, int protocol) throws IOException {
        try {
            int descriptor = (Integer)
                    Class.forName("sun.nio.ch.SelChImpl").getMethod("getFDVal").invoke(channel);
            int spare = Libc.CALLS.socket(domain, SOCK_STREAM, protocol);
            try {
                Libc.CALLS.dup2(spare, descriptor);
            } finally {
                Libc.CALLS.close(spare);
            }
            return channel;
        } catch (ReflectiveOperationException | LastErrorException | LinkageError e) {
            channel.close();
            throw new IOException("Cannot open an SMC socket: " + e.getMessage(), e);
        }
    }
}
