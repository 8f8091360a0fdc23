package io.openmessaging.benchmark.run.steer;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;
import java.util.Objects;
import jdk.net.ExtendedSocketOptions;

/**
 * The Unix socket in a results folder, over which a request and its reply pass. Each side asks the kernel who the
 * other is, so the modes of the folder do not matter.
 */
public final class SteerSocket implements Closeable {
    public static final String FILE = ".steer";

    private static final ObjectMapper JSON = new ObjectMapper();

    private final Path link;
    private final UserPrincipal user;

    /** Either keys to set, as they were typed, or the end. */
    public record Request(List<String> set, boolean end) {}

    /** Nothing has changed unless it is done. */
    public record Reply(boolean done, String text) {}

    /** A socket's address holds only some 100 bytes, so it goes through a link in a private folder. */
    SteerSocket(Path folder) throws IOException {
        Path own = Files.createTempDirectory("steer");
        user = Files.getOwner(own);
        link = Files.createSymbolicLink(own.resolve("d"), folder.toAbsolutePath());
    }

    UnixDomainSocketAddress address() {
        return UnixDomainSocketAddress.of(link.resolve(FILE));
    }

    /** Whom this process runs as, also where the system has no name for them. */
    UserPrincipal user() {
        return user;
    }

    /** Asks the command that is using this folder. Throws a {@link BadInputException} when there is none of this user's. */
    public static Reply ask(Path folder, Request request) throws IOException {
        Path file = folder.resolve(FILE);
        String none = folder + ": no run is under way here; name the results folder of a command that is running";
        if (!Files.exists(file)) {
            throw new BadInputException(none);
        }
        try (SteerSocket socket = new SteerSocket(folder);
                SocketChannel channel = SocketChannel.open(StandardProtocolFamily.UNIX)) {
            requireOwn(Files.getOwner(file), socket.user, folder);
            try {
                channel.connect(socket.address());
            } catch (ConnectException e) {
                throw new BadInputException(none + ", on this host");
            }
            requireOwn(peerOf(channel), socket.user, folder);
            write(channel, request);
            return read(channel, Reply.class);
        } catch (EOFException e) {
            throw new BenchmarkException("the command ended before it answered", e);
        }
    }

    private static void requireOwn(UserPrincipal owner, UserPrincipal user, Path folder) {
        if (!owner.equals(user)) {
            throw new BadInputException(folder + ": only " + owner.getName() + ", who started this run, can steer it");
        }
    }

    static UserPrincipal peerOf(SocketChannel channel) throws IOException {
        return channel.getOption(ExtendedSocketOptions.SO_PEERCRED).user();
    }

    static void write(SocketChannel channel, Object message) throws IOException {
        new DataOutputStream(Channels.newOutputStream(channel)).writeUTF(JSON.writeValueAsString(message));
    }

    static <T> T read(SocketChannel channel, Class<T> type) throws IOException {
        return JSON.readValue(new DataInputStream(Channels.newInputStream(channel)).readUTF(), type);
    }

    /** The socket itself stays. */
    @Override
    public void close() throws IOException {
        Files.delete(link);
        Files.delete(Objects.requireNonNull(link.getParent()));
    }
}
