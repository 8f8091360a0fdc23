package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The folder of a command's results. Runs are added after those that it holds already, and none is overwritten. */
public final class ResultsFolder {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd-HH-mm-ss", Locale.ROOT);
    private static final Pattern NUMBERED = Pattern.compile("(\\d{1,9})-.*");
    private static final int MAX_NAME = 100;

    private final Path path;
    /** What this command made, the latest first. */
    private final Deque<Path> created = new ArrayDeque<>();

    private int lastNumber;

    private ResultsFolder(Path path) {
        this.path = path;
    }

    /** The folder that the user chose, which need not exist yet. */
    public static ResultsFolder at(Path path) {
        ResultsFolder folder = new ResultsFolder(path);
        try {
            folder.create(path.resolve("runs"));
            folder.runFolders().forEach(run -> folder.lastNumber = number(run));
        } catch (IOException e) {
            throw new BadInputException(path + ": cannot hold results (" + BenchmarkException.describe(e)
                    + "); choose another folder with --results");
        }
        if (!Files.isWritable(path.resolve("runs"))) {
            throw new BadInputException(path + ": no permission to write here; choose another folder with --results");
        }
        return folder;
    }

    /** A new folder, named after the time. The process id keeps commands that start together apart. */
    public static ResultsFolder under(Path parent) {
        String time = TIME.format(LocalDateTime.now(ZoneId.systemDefault()));
        String name = time + "-" + ProcessHandle.current().pid();
        Path path = parent.resolve(name);
        for (int copy = 2; Files.exists(path); copy++) {
            path = parent.resolve(name + "-" + copy);
        }
        return at(path);
    }

    public Path path() {
        return path;
    }

    public Path log() {
        return path.resolve("benchmark.log");
    }

    /** In the order in which they were made. */
    List<Path> runFolders() throws IOException {
        try (Stream<Path> runs = Files.list(path.resolve("runs"))) {
            return runs.filter(run -> number(run) > 0)
                    .sorted(Comparator.comparingInt(ResultsFolder::number))
                    .toList();
        }
    }

    private static int number(Path runFolder) {
        Matcher name = NUMBERED.matcher(runFolder.getFileName().toString());
        return name.matches() ? Integer.parseInt(name.group(1)) : 0;
    }

    /** A new, empty folder whose name sorts after those of earlier runs. */
    public Path newRunFolder(Placement placement) throws IOException {
        String name = safeName(placement.workload() + "-" + placement.variant() + "-"
                + String.join("-", placement.swept().values()));
        while (true) {
            Path folder = path.resolve("runs").resolve(String.format(Locale.ROOT, "%04d-%s", ++lastNumber, name));
            try {
                created.push(Files.createDirectory(folder));
                return folder;
            } catch (FileAlreadyExistsException e) {
                // Another command writes here too; take the next number.
            }
        }
    }

    /** Removes the folders that this command made and left empty, and a log and a plan that would be all that remains. */
    public void removeIfUnused() {
        for (Path folder : created) {
            List<String> notes = List.of(log().toFile().getName(), SavedPlan.FILE);
            String[] held = folder.toFile().list();
            if (folder.equals(path) && held != null && notes.containsAll(List.of(held))) {
                notes.forEach(name -> folder.resolve(name).toFile().delete());
            }
            // Fails, as it should, on a folder that holds anything.
            folder.toFile().delete();
        }
    }

    private void create(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            if (folder.getParent() != null) {
                create(folder.getParent());
            }
            created.push(Files.createDirectories(folder));
        }
    }

    /** ASCII only, since the JVM cannot spell other file names under every locale. */
    static String safeName(String name) {
        String safe = Normalizer.normalize(name, Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .replaceAll("[^A-Za-z0-9._]+", "-");
        safe = safe.substring(0, Math.min(safe.length(), MAX_NAME)).replaceAll("^[-.]+|[-.]+$", "");
        return safe.isEmpty() ? "run" : safe;
    }
}
