package io.openmessaging.benchmark.report.omb;

import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.result.WholeFile;
import io.openmessaging.benchmark.result.read.FileSearch;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes each of a command's results in OMB's format, so that none overwrites another. */
public final class OmbFiles {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd-HH-mm-ss", Locale.ROOT);
    private static final int MAX_NAME_LENGTH = 180;

    private final Path folder;
    private final String prefix;
    private @Nullable Path first;

    private OmbFiles(Path folder, String prefix, @Nullable Path first) {
        this.folder = folder;
        this.prefix = prefix;
        this.first = first;
    }

    /** Under OMB's name: workload, driver and local time. */
    public static OmbFiles in(Path folder) {
        return new OmbFiles(folder, "", null);
    }

    /** The first result goes to this file, as with OMB's {@code -o}. Later ones go beside it, under longer names. */
    public static OmbFiles named(Path outputFlag) {
        String stem = String.valueOf(outputFlag.getFileName()).replaceFirst("\\.json$", "");
        return new OmbFiles(outputFlag.resolveSibling(""), stem + "-", outputFlag);
    }

    /** As with OMB, {@code -o} replaces an earlier result. It replaces nothing else that holds anything. */
    public static boolean mayReplace(Path file) throws IOException {
        return isDevice(file) || file.toFile().length() == 0 || holdsResult(file);
    }

    /** Such as {@code /dev/stdout}, wherever that leads. */
    public static boolean isDevice(Path file) {
        return file.startsWith("/dev/fd")
                || file.startsWith("/dev/stdout")
                || file.startsWith("/dev/stderr")
                || (Files.exists(file) && !Files.isRegularFile(file));
    }

    public static boolean holdsResult(Path file) throws IOException {
        return Files.isRegularFile(file) && FileSearch.hasKeys(file, "publishRate", "consumeRate");
    }

    Path write(Placement run, byte[] content) throws IOException {
        Files.createDirectories(folder.toAbsolutePath());
        Path file = first;
        first = null;
        if (file != null && mayReplace(file)) {
            replace(file, content);
            return file;
        }
        StringBuilder name = new StringBuilder(prefix + run.workload() + "-" + run.variant());
        run.swept()
                .forEach(
                        (key, value) -> name.append('-').append(key).append('-').append(value));
        String stem = safe(name.toString()) + "-" + TIME.format(LocalDateTime.now(ZoneId.systemDefault()));
        return WholeFile.writeNew(folder, stem, ".json", content);
    }

    /** No other file can take the place of a device, or of a file that is mounted into a container on its own. */
    private static void replace(Path file, byte[] content) throws IOException {
        Path real = Files.exists(file) && !isDevice(file) ? file.toRealPath() : file;
        Path parent = real.toAbsolutePath().resolveSibling("");
        if (isDevice(file)
                || !Files.isWritable(parent)
                || (Files.exists(real)
                        && !Files.getAttribute(real, "unix:dev").equals(Files.getAttribute(parent, "unix:dev")))) {
            try (OutputStream out = new FileOutputStream(real.toFile(), isDevice(file))) {
                out.write(content);
            }
        } else {
            WholeFile.write(real, content);
        }
    }

    private static String safe(String name) {
        String safe = name.replaceAll("[^A-Za-z0-9._-]+", "_").replaceFirst("^[.-]+", "_");
        return safe.substring(0, Math.min(safe.length(), MAX_NAME_LENGTH));
    }
}
