package io.openmessaging.benchmark.config.workload;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds and reads the payload files that one workload names, each once however many runs use it. */
final class PayloadFiles {
    private static final long MAX_BYTES = 1L << 30;

    private final List<Path> folders;
    private final Map<String, List<byte[]>> read = new HashMap<>();
    private final Map<String, List<byte[]>> lines = new HashMap<>();

    /** The folders are tried in order. */
    PayloadFiles(List<Path> folders) {
        this.folders = folders;
    }

    /** A file, or the files directly inside a folder in order of their names. */
    List<byte[]> read(String name) {
        return read.computeIfAbsent(name, this::load);
    }

    /** The lines of what {@link #read} would give. */
    List<byte[]> lines(String name) {
        return lines.computeIfAbsent(
                name,
                unused -> load(name).stream()
                        .flatMap(file -> PayloadLines.of(file, name).stream())
                        .toList());
    }

    private List<byte[]> load(String name) {
        try {
            List<Path> candidates = folders.stream()
                    .map(folder -> folder.resolve(name).normalize())
                    .distinct()
                    .toList();
            Path file = candidates.stream()
                    .filter(Files::exists)
                    .findFirst()
                    .orElseThrow(() -> new BadInputException(name + " was not found; looked for "
                            + candidates.stream().map(Path::toString).collect(Collectors.joining(", "))
                            + ". Correct the path (with / between folders), or remove the key to generate payloads"));
            List<byte[]> payloads = new ArrayList<>();
            long room = MAX_BYTES;
            for (Path each : Files.isDirectory(file) ? visibleFilesIn(file) : List.of(file)) {
                room -= Files.size(each);
                if (!Files.isRegularFile(each) || Files.size(each) == 0 || room < 0) {
                    throw new BadInputException(
                            each + " must be a plain file of 1 byte or more, and all payloads 1 GiB at most");
                }
                payloads.add(Files.readAllBytes(each));
            }
            if (payloads.isEmpty()) {
                throw new BadInputException("the folder " + file + " holds no files");
            }
            return payloads;
        } catch (IOException | InvalidPathException e) {
            throw new BadInputException(name + " cannot be read: " + BenchmarkException.describe(e));
        }
    }

    private static List<Path> visibleFilesIn(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> Files.isRegularFile(entry)
                            && !entry.getFileName().toString().startsWith("."))
                    .sorted()
                    .toList();
        }
    }
}
