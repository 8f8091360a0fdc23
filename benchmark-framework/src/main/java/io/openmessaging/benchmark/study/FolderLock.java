package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.BadInputException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps other commands out of a results folder until it is closed, or the process ends. */
public final class FolderLock implements Closeable {
    /** Never deleted or replaced: a second command could then lock a new file of the same name. */
    static final String FILE = ".lock";

    /** Closing a second channel to a file would give up the lock on the first. */
    private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;

    private FolderLock(Path file) throws IOException {
        this.file = file;
        this.channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        HELD_HERE.add(file);
    }

    static FolderLock on(Path folder) throws IOException {
        Path file = folder.toRealPath().resolve(FILE);
        synchronized (HELD_HERE) {
            if (!HELD_HERE.contains(file)) {
                FolderLock lock = new FolderLock(file);
                if (lock.tryLock()) {
                    return lock;
                }
                lock.close();
            }
        }
        throw new BadInputException(folder + ": another command is using this folder; let it end, or choose another");
    }

    /** On the results folder that holds this {@code run.json}, unless the run was moved out of it. */
    public static Closeable around(Path run) throws IOException {
        Path folder = run.toRealPath().resolve("../../..").normalize();
        return Files.exists(folder.resolve(FILE)) ? on(folder) : () -> {};
    }

    private boolean tryLock() {
        try {
            return channel.tryLock() != null;
        } catch (IOException noLocksOnThisFileSystem) {
            return true;
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
        HELD_HERE.remove(file);
    }
}
