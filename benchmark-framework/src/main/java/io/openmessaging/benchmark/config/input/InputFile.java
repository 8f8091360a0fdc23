package io.openmessaging.benchmark.config.input;

import io.openmessaging.benchmark.config.BadInputException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A file that the user named.
 *
 * @param name as typed, for messages and for the command that repeats a run
 * @param path where it is
 * @param workingFolder the command's current folder
 */
public record InputFile(String name, Path path, Path workingFolder) {
    /** Looks in the current folder, then in the installation, so that shipped files work from anywhere. */
    public static InputFile locate(String name, Path workingFolder) {
        return locate(name, workingFolder, workingFolder);
    }

    /** A file that this one names: beside it, or else in the installation. */
    public InputFile beside(String other) {
        return locate(other, path.resolveSibling("."), workingFolder);
    }

    private static InputFile locate(String name, Path first, Path workingFolder) {
        try {
            List<Path> places = Stream.concat(Stream.of(first), installation().stream())
                    .map(folder -> folder.resolve(name))
                    .toList();
            // For a name that is nowhere, the place whose folder exists, since similar names are suggested from there.
            Path path = Stream.concat(
                            places.stream().filter(Files::exists),
                            places.stream().filter(place -> Files.isDirectory(place.resolveSibling("."))))
                    .findFirst()
                    .orElse(places.get(0));
            return new InputFile(name, path, workingFolder);
        } catch (InvalidPathException e) {
            throw new BadInputException(name + ": this locale cannot spell the file's name; set LC_ALL=C.UTF-8");
        }
    }

    /** The file's name without its folder and extension. */
    public String stem() {
        return String.valueOf(path.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
    }

    /** Where a relative path inside this file is looked for, in order. */
    public List<Path> foldersForReferences() {
        return Stream.concat(Stream.of(workingFolder, path.resolveSibling(".")), installation().stream())
                .toList();
    }

    private static Optional<Path> installation() {
        return Optional.ofNullable(System.getProperty("brokerlab.home")).map(Path::of);
    }
}
