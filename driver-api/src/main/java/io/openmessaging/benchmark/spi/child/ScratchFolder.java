package io.openmessaging.benchmark.spi.child;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A new, private folder that is removed on close, or when this JVM ends in any other way. A small shell process does
 * the removing, since neither this JVM nor the child that filled the folder need be alive by then.
 */
public final class ScratchFolder implements AutoCloseable {
    // A line on stdin means close(); none means that the JVM died, and that its children may still write for a moment.
    private static final String REMOVE =
            "trap '' INT HUP TERM; read -r _ || { rm -rf -- \"$1\"; sleep 1; }; rm -rf -- \"$1\"";
    // In a session of its own, it also survives a SIGKILL to the whole process group.
    private static final String DETACH = "trap '' INT HUP TERM; command -v setsid && exec setsid \"$@\"; exec \"$@\"";

    private static final Logger LOG = LoggerFactory.getLogger(ScratchFolder.class);

    private final Path path;
    private final Process remover;

    private ScratchFolder(Path path, Process remover) {
        this.path = path;
        this.remover = remover;
    }

    /** Makes a uniquely named folder inside an existing one. */
    public static ScratchFolder in(Path parent) throws IOException {
        Path path = Files.createTempDirectory(parent.toAbsolutePath(), "brokerlab-");
        try {
            return new ScratchFolder(
                    path,
                    new ProcessBuilder("/bin/sh", "-c", DETACH, "sh", "/bin/sh", "-c", REMOVE, "sh", path.toString())
                            .redirectErrorStream(true)
                            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                            .start());
        } catch (IOException e) {
            Files.delete(path);
            throw e;
        }
    }

    public Path path() {
        return path;
    }

    /** Call it when nothing writes here any more. May be called twice. */
    @Override
    public void close() {
        try (OutputStream signal = remover.getOutputStream()) {
            signal.write('\n');
        } catch (IOException e) {
            LOG.debug("The remover of {} has already ended", path, e);
        }
        ChildJvm.awaitExit(remover);
        if (!remover.isAlive() && Files.exists(path)) {
            LOG.warn("Could not remove {}; delete it by hand", path);
        }
    }
}
