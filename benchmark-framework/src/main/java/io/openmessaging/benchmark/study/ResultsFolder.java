package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.result.Leftovers;
import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.run.steer.SteerSocket;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The folder of a command's results, which no other command can use until it is closed. Nothing in it is overwritten:
 * runs are added after those that it holds, and an earlier plan and earlier reports move to {@code earlier/N}.
 */
public final class ResultsFolder implements Closeable {
    public static final String COMPARISON = "comparison.json";
    public static final String SUMMARY = "summary.csv";
    public static final String PAGE = "report.html";

    public static final String LIVE_SCRIPT = "report-live.js";
    public static final String OBJECTIVES = "objectives.xml";
    public static final String GATE_MARKDOWN = "gate.md";
    public static final String GATE_XML = "gate.xml";
    public static final String TREND = "trend.html";
    private static final String PAGE_START = "(?s)<!DOCTYPE html>.* Brokerlab</title>";
    private static final String LIVE_PAGE_START = "<!DOCTYPE html>\\s<html lang=\"en\" data-live=";
    private static final String SCRIPT_START = "showLive\\(";
    private static final String XML_START = "<\\?xml.*\\s<testsuite name=\"Brokerlab\"";
    private static final String LOG = "benchmark.log";
    private static final String EARLIER = "earlier";
    private static final String LOG_LINE = "\\d\\d:\\d\\d:\\d\\d\\.\\d{3} \\[";
    /** How each of our files starts, in every version. */
    private static final Map<String, String> STARTS = Map.ofEntries(
            Map.entry(COMPARISON, "\\{\\s*\"comparisons\""),
            Map.entry(SUMMARY, "run,side,driver,workload,"),
            Map.entry(PAGE, PAGE_START),
            Map.entry(TREND, PAGE_START),
            Map.entry(OBJECTIVES, XML_START),
            Map.entry(GATE_XML, XML_START),
            Map.entry(GATE_MARKDOWN, "### Brokerlab"),
            Map.entry(SavedPlan.FILE, "study \\S+ seed "),
            Map.entry(LOG, LOG_LINE),
            Map.entry(LOG + ".1", LOG_LINE),
            Map.entry(LIVE_SCRIPT, SCRIPT_START));

    private static final int START_BYTES = 1 << 16;
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd-HH-mm-ss", Locale.ROOT);
    private static final Pattern NUMBERED = Pattern.compile("(\\d{1,9})(-.*)?");
    private static final int MAX_NAME = 100;

    private final Path path;
    private final FolderLock lock;
    private int lastNumber;

    private ResultsFolder(Path path) throws IOException {
        this.path = path;
        this.lock = FolderLock.on(path);
    }

    /** The folder that the user chose, which need not exist yet. */
    public static ResultsFolder at(Path path) {
        return at(path, STARTS.keySet());
    }

    /** For a command that runs nothing. */
    public static ResultsFolder forReports(Path path) {
        return at(path, List.of());
    }

    private static ResultsFolder at(Path path, Collection<String> names) {
        try {
            refuseForeignFiles(path, names);
            Files.createDirectories(path);
            return new ResultsFolder(path);
        } catch (IOException e) {
            throw new BadInputException(path + ": cannot hold results (" + BenchmarkException.describe(e)
                    + "); choose another folder with --results");
        }
    }

    /** Whether a command writes a file of this name at the top of its folder. */
    public static boolean usesName(String name) {
        return STARTS.containsKey(name)
                || List.of(FolderLock.FILE, SteerSocket.FILE, EARLIER, "runs").contains(name);
    }

    private static void refuseForeignFiles(Path folder, Collection<String> names) throws IOException {
        for (Map.Entry<String, String> ours : STARTS.entrySet()) {
            Path file = folder.resolve(ours.getKey());
            if (names.contains(ours.getKey())
                    && Files.exists(file, LinkOption.NOFOLLOW_LINKS)
                    && !startsWith(file, ours.getValue())) {
                throw new BadInputException(file + " is not Brokerlab's, and would be overwritten;"
                        + " move it away, or choose another folder with --results");
            }
        }
    }

    private static boolean startsWith(Path file, String pattern) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = new FileInputStream(file.toFile())) {
            // A power cut may have left NUL bytes, or nothing.
            String start = new String(in.readNBytes(START_BYTES), StandardCharsets.UTF_8).replace("\0", "");
            return start.isEmpty() || Pattern.compile(pattern).matcher(start).lookingAt();
        }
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
        return path.resolve(LOG);
    }

    /** The plans of the commands that have used a folder, the latest first. */
    static List<Path> plansIn(Path folder) throws IOException {
        List<Path> places = new ArrayList<>(numbered(folder.resolve(EARLIER)));
        places.add(folder);
        Collections.reverse(places);
        return places.stream()
                .map(place -> place.resolve(SavedPlan.FILE))
                .filter(Files::exists)
                .toList();
    }

    /** Makes this the folder's plan. What describes other runs than it will end with is set aside, in the folder returned. */
    public Optional<Path> begin(SavedPlan plan) throws IOException {
        Path top = path.resolve(SavedPlan.FILE);
        Optional<Path> saved = plansIn(path).stream().filter(plan::isSavedAs).findFirst();
        if (saved.equals(Optional.of(top))) {
            return setReportsAside();
        }
        Optional<Path> aside = setAside(COMPARISON, SUMMARY, PAGE, OBJECTIVES, SavedPlan.FILE);
        if (saved.isPresent()) {
            Files.move(saved.get(), top);
        } else {
            plan.write(path);
        }
        return aside;
    }

    /** Makes way for new reports. Returns where the earlier ones went, if there were any. */
    public Optional<Path> setReportsAside() throws IOException {
        return setAside(COMPARISON, SUMMARY, PAGE, OBJECTIVES);
    }

    private boolean isLivePage() throws IOException {
        Path page = path.resolve(PAGE);
        return Files.size(page) > 0 && startsWith(page, LIVE_PAGE_START);
    }

    /** Once the report is there. A command that was killed leaves the script behind. */
    public void removeLiveScript() throws IOException {
        if (startsWith(path.resolve(LIVE_SCRIPT), SCRIPT_START)) {
            Files.delete(path.resolve(LIVE_SCRIPT));
        }
    }

    /** Makes way for the files of a new gate. */
    public void setGateAside() throws IOException {
        setAside(GATE_MARKDOWN, GATE_XML, TREND);
    }

    private Optional<Path> setAside(String... names) throws IOException {
        refuseForeignFiles(path, List.of(names));
        Path aside = path.resolve(EARLIER).resolve(String.valueOf(highestIn(path.resolve(EARLIER)) + 1));
        for (String name : names) {
            // The page of a study under way is no report, and must stay until another takes its place.
            if (Files.exists(path.resolve(name)) && !(name.equals(PAGE) && isLivePage())) {
                Files.move(path.resolve(name), Files.createDirectories(aside).resolve(name));
            }
        }
        return Optional.of(aside).filter(Files::exists);
    }

    /** The runs' files of this name, in the order of the runs. */
    public List<Path> runFiles(String name) throws IOException {
        return numbered(path.resolve("runs")).stream()
                .map(run -> run.resolve(name))
                .filter(Files::isRegularFile)
                .toList();
    }

    /** Whether {@code clean} would find something that it can remove. */
    public boolean holdsLeftovers() throws IOException {
        return Stream.concat(runFiles(RunFiles.RESULT).stream(), runFiles(RunFiles.SUPERSEDED).stream())
                .anyMatch(file -> {
                    try {
                        return RunFiles.leftovers(file)
                                .filter(left -> Leftovers.canBeRemovedBy(left.driver()))
                                .isPresent();
                    } catch (IOException | BenchmarkException damagedOrOfAnotherInstallation) {
                        return false;
                    }
                });
    }

    private static List<Path> numbered(Path folder) throws IOException {
        try (Stream<Path> entries = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
            return entries.filter(entry -> number(entry) > 0)
                    .sorted(Comparator.comparingInt(ResultsFolder::number))
                    .toList();
        }
    }

    private static int highestIn(Path folder) throws IOException {
        return numbered(folder).stream().mapToInt(ResultsFolder::number).max().orElse(0);
    }

    private static int number(Path runFolder) {
        Matcher name = NUMBERED.matcher(runFolder.getFileName().toString());
        return name.matches() ? Integer.parseInt(name.group(1)) : 0;
    }

    /** A new, empty folder whose name sorts after those of earlier runs. */
    public Path newRunFolder(Placement placement) throws IOException {
        String name = safeName(placement.workload() + "-" + placement.variant() + "-"
                + String.join("-", placement.swept().values()));
        Path runs = Files.createDirectories(path.resolve("runs"));
        lastNumber = (lastNumber == 0 ? highestIn(runs) : lastNumber) + 1;
        return Files.createDirectory(runs.resolve(String.format(Locale.ROOT, "%04d-%s", lastNumber, name)));
    }

    @Override
    public void close() throws IOException {
        lock.close();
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
