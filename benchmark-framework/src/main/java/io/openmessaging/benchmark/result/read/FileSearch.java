package io.openmessaging.benchmark.result.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Looks for results in folders that may hold anything else too. */
public final class FileSearch {
    private static final JsonFactory JSON = new JsonFactory();

    private FileSearch() {}

    /** The plain files at or below a path, by name, through links. What cannot be entered is named and passed over. */
    public static List<Path> under(Path root, Consumer<String> skipped) throws IOException {
        Set<Path> found = new TreeSet<>();
        Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile()) {
                    found.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException cause) {
                skipped.accept("Skipped " + file + ": "
                        + (cause instanceof FileSystemLoopException
                                ? "it links to a folder above it"
                                : BenchmarkException.describe(cause)));
                return FileVisitResult.CONTINUE;
            }
        });
        return List.copyOf(found);
    }

    /** Whether the file starts as a JSON object that has all these keys. Holds none of it in memory. */
    public static boolean hasKeys(Path file, String... keys) throws IOException {
        Set<String> wanted = new HashSet<>(List.of(keys));
        try (JsonParser json = JSON.createParser(file.toFile())) {
            boolean isObject = json.nextToken() == JsonToken.START_OBJECT;
            while (isObject && json.nextToken() == JsonToken.FIELD_NAME) {
                if (wanted.remove(json.currentName()) && wanted.isEmpty()) {
                    return true;
                }
                json.nextToken();
                json.skipChildren();
            }
            return false;
        } catch (JsonProcessingException | CharConversionException e) {
            return false;
        }
    }
}
