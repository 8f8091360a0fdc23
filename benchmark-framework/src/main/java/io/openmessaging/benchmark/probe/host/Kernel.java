package io.openmessaging.benchmark.probe.host;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The files under /proc and /sys. They are read directly because a portable library such as OSHI has no throttling,
 * writeback, NFS or per-request disk times, and would need native code to give the rest. Not thread-safe.
 */
final class Kernel {

    /** USER_HZ, which is 100 on every architecture that runs Java 17. */
    static final double TICKS_PER_SECOND = 100;
    /** Counted from the field after the command's name in /proc/PID/stat. */
    private static final int USER_TICKS = 11;

    private final Path root;
    private byte[] buffer = new byte[16 * 1024];

    Kernel(Path root) {
        this.root = root;
    }

    /** These files have no length to ask for, and a stream is not closed by an interrupt as a channel is. */
    String read(String path) throws IOException {
        try (InputStream in = new FileInputStream(file(path))) {
            int length = 0;
            for (int got = 0; got >= 0; got = in.read(buffer, length, buffer.length - length)) {
                length += got;
                if (length == buffer.length) {
                    buffer = Arrays.copyOf(buffer, 2 * length);
                }
            }
            return new String(buffer, 0, length, StandardCharsets.UTF_8);
        }
    }

    /** For files that come and go with a process, or that only some kernels and devices have. */
    Optional<String> find(String path) {
        try {
            return Optional.of(read(path).strip());
        } catch (IOException absent) {
            return Optional.empty();
        }
    }

    /** A process's ticks in user mode and in the kernel. Its name is in brackets, and may hold spaces and brackets itself. */
    Optional<long[]> cpuTicks(long pid) {
        return find("proc/" + pid + "/stat")
                .map(stat -> numbers(words(stat.substring(stat.lastIndexOf(')') + 1)), USER_TICKS, 2));
    }

    boolean has(String path) {
        return file(path).exists();
    }

    List<String> list(String folder) {
        String[] names = file(folder).list();
        return names == null ? List.of() : List.of(names);
    }

    private File file(String path) {
        return new File(root.toString(), path);
    }

    static List<String> words(String line) {
        List<String> words = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= line.length(); i++) {
            if (i == line.length() || line.charAt(i) <= ' ') {
                if (i > start) {
                    words.add(line.substring(start, i));
                }
                start = i + 1;
            }
        }
        return words;
    }

    static long[] numbers(List<String> words, int from, int count) {
        long[] numbers = new long[count];
        for (int i = 0; i < count; i++) {
            numbers[i] = Long.parseUnsignedLong(words.get(from + i));
        }
        return numbers;
    }

    /** The first word after a key that starts a line. */
    static Optional<String> value(String text, String key) {
        int at = ("\n" + text).indexOf("\n" + key);
        if (at < 0) {
            return Optional.empty();
        }
        int end = text.indexOf('\n', at);
        return words(text.substring(at + key.length(), end < 0 ? text.length() : end)).stream()
                .findFirst();
    }

    /** Mount tables write a space as {@code \040}. */
    static String unescape(String path) {
        return path.replace("\\040", " ")
                .replace("\\011", "\t")
                .replace("\\012", "\n")
                .replace("\\134", "\\");
    }
}
