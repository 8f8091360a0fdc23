package io.openmessaging.benchmark.result;

import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Writes a file whole or not at all. A failure is a {@link BenchmarkException} that names the file. */
public final class WholeFile {
    private WholeFile() {}

    /** Returns when the content would outlast a power cut. */
    public static void write(Path file, byte[] content) {
        write(file, content, true);
    }

    /** For a file that is soon replaced, and must not disturb a run. */
    public static void writeUnsynced(Path file, byte[] content) {
        write(file, content, false);
    }

    /** A plain stream, because an interrupt would close a channel. */
    static void write(Path file, byte[] content, boolean synced) {
        Path draft = file.resolveSibling("." + UUID.randomUUID() + ".draft");
        try {
            try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
                out.write(content);
                if (synced) {
                    out.getFD().sync();
                }
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            draft.toFile().delete();
            throw cannotWrite(file, e);
        }
    }

    /** Replaces nothing: the name gets a number if the plain one is taken. */
    public static Path writeNew(Path folder, String stem, String extension, byte[] content) {
        for (int attempt = 1; ; attempt++) {
            Path file = folder.resolve(stem + (attempt == 1 ? "" : "-" + attempt) + extension);
            try {
                if (file.toFile().createNewFile()) {
                    write(file, content);
                    return file;
                }
            } catch (IOException e) {
                throw cannotWrite(file, e);
            } catch (BenchmarkException e) {
                file.toFile().delete();
                throw e;
            }
        }
    }

    public static BenchmarkException cannotWrite(Path file, IOException cause) {
        return new BenchmarkException(
                file + " cannot be written (" + BenchmarkException.describe(cause)
                        + "); free some space, or choose another folder",
                cause);
    }
}
