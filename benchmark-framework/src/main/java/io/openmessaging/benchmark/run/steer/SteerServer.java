package io.openmessaging.benchmark.run.steer;

import io.openmessaging.benchmark.load.Daemons;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.Closeable;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.UserPrincipal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Listens on a results folder's {@link SteerSocket}, and passes on the requests of the user who started the command. */
public final class SteerServer implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(SteerServer.class);

    private final Path file;
    private final ServerSocketChannel server;

    private SteerServer(Path file) throws IOException {
        this.file = file;
        this.server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    }

    /** The caller holds the folder's lock. Some file systems have no sockets, which is no reason to refuse a run. */
    public static SteerServer in(Path folder, SteerRequests requests) throws IOException {
        SteerServer opened = new SteerServer(folder.resolve(SteerSocket.FILE));
        try (SteerSocket socket = new SteerSocket(folder)) {
            // Of a command that was killed.
            opened.removeSocket();
            opened.server.bind(socket.address());
            UserPrincipal user = socket.user();
            Daemons.named("steer")
                    .newThread(() -> opened.accept(user, requests))
                    .start();
        } catch (IOException e) {
            LOG.warn("The runs in {} cannot be steered: {}", folder, BenchmarkException.describe(e));
        }
        return opened;
    }

    private void accept(UserPrincipal user, SteerRequests requests) {
        while (server.isOpen()) {
            try (SocketChannel client = server.accept()) {
                serve(client, user, requests);
            } catch (IOException | RuntimeException e) {
                LOG.debug("A request to steer was dropped", e);
            }
        }
    }

    /** Nothing is read from another user, who so cannot keep the owner waiting either. */
    static void serve(SocketChannel client, UserPrincipal user, SteerRequests requests) throws IOException {
        SteerSocket.write(
                client,
                SteerSocket.peerOf(client).equals(user)
                        ? requests.submit(SteerSocket.read(client, SteerSocket.Request.class))
                                .join()
                        : new SteerSocket.Reply(false, "only the user who started this run can steer it"));
    }

    private void removeSocket() throws IOException {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)
                && Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS)
                        .isOther()) {
            Files.delete(file);
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
        removeSocket();
    }
}
