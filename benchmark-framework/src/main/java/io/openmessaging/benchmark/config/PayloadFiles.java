package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds and reads the payload files that one workload names, each once however many runs use it. */
final class PayloadFiles {
    private static final long MAX_BYTES = 1L << 30;

    private final List<Path> folders;
    private final Map<String, byte[]> read = new HashMap<>();

    /** The folders are tried in order. */
    PayloadFiles(List<Path> folders) {
        this.folders = folders;
    }

    byte[] read(String name) {
        return read.computeIfAbsent(name, this::load);
    }

    private byte[] load(String name) {
        try {
            List<Path> candidates = Stream.of(name, name.replace('\\', '/'))
                    .flatMap(spelling -> folders.stream()
                            .map(folder -> folder.resolve(spelling).normalize()))
                    .distinct()
                    .toList();
            Path file = candidates.stream()
                    .filter(Files::exists)
                    .findFirst()
                    .orElseThrow(() -> new BadInputException(name + " was not found; looked for "
                            + candidates.stream().map(Path::toString).collect(Collectors.joining(", "))
                            + ". Correct the path, or remove the key to generate payloads"));
            if (!Files.isRegularFile(file) || Files.size(file) == 0 || Files.size(file) > MAX_BYTES) {
                throw new BadInputException(file + " must be a plain file of 1 byte to 1 GiB");
            }
            return Files.readAllBytes(file);
        } catch (IOException | InvalidPathException e) {
            throw new BadInputException(name + " cannot be read: " + BenchmarkException.describe(e));
        }
    }
}
