package io.openmessaging.benchmark.report.omb;

import io.openmessaging.benchmark.config.Placement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Chooses the file for each of a command's results in OMB's format, so that none overwrites another. */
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

    Path claim(Placement run) throws IOException {
        Files.createDirectories(folder.toAbsolutePath());
        if (first != null) {
            Path file = first;
            first = null;
            return file;
        }
        StringBuilder name = new StringBuilder(prefix + run.workload() + "-" + run.variant());
        run.swept()
                .forEach(
                        (key, value) -> name.append('-').append(key).append('-').append(value));
        return createNew(
                folder, safe(name.toString()) + "-" + TIME.format(LocalDateTime.now(ZoneId.systemDefault())), ".json");
    }

    /** Makes an empty file, with a number in its name if the plain name is taken. */
    static Path createNew(Path folder, String stem, String extension) throws IOException {
        for (int attempt = 1; ; attempt++) {
            Path file = folder.resolve(stem + (attempt == 1 ? "" : "-" + attempt) + extension);
            if (file.toFile().createNewFile()) {
                return file;
            }
        }
    }

    private static String safe(String name) {
        String safe = name.replaceAll("[^A-Za-z0-9._-]+", "_").replaceFirst("^[.-]+", "_");
        return safe.substring(0, Math.min(safe.length(), MAX_NAME_LENGTH));
    }
}
