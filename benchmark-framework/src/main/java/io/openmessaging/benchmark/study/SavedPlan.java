package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.Secrets;
import io.openmessaging.benchmark.result.SavedSpec;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The plan of the last command that wrote to a results folder, kept so that it can be resumed.
 *
 * @param id see {@link Placement#study()}
 * @param runs a line for each, with a digest of all that decides its result
 */
public record SavedPlan(String id, long seed, List<String> runs) {
    static final String FILE = "plan.txt";
    private static final Pattern HEAD = Pattern.compile("study (\\S+) seed (-?\\d{1,19})");

    public static SavedPlan of(List<PlannedRun> plan) {
        RunSpec first = plan.get(0).spec();
        IdentityHashMap<byte[], String> payloads = new IdentityHashMap<>();
        return new SavedPlan(
                first.placement().study(),
                first.seed(),
                plan.stream().map(run -> line(run, payloads)).toList());
    }

    public static SavedPlan read(Path folder) {
        try {
            List<String> lines = Files.readAllLines(folder.resolve(FILE));
            Matcher head = HEAD.matcher(lines.isEmpty() ? "" : lines.get(0));
            if (!head.matches()) {
                throw new IOException("it is damaged");
            }
            return new SavedPlan(head.group(1), Long.parseLong(head.group(2)), lines.subList(1, lines.size()));
        } catch (NoSuchFileException e) {
            throw new BadInputException(
                    "--resume " + folder + ": there is no " + FILE + " here; name the folder of the earlier results");
        } catch (IOException | NumberFormatException e) {
            throw new BadInputException(folder.resolve(FILE) + " cannot be read: " + BenchmarkException.describe(e));
        }
    }

    /** The same runs in this plan's order and with its numbers, by which attempts are matched. Other runs stay as they are. */
    public List<PlannedRun> arrange(List<PlannedRun> plan) {
        IdentityHashMap<byte[], String> payloads = new IdentityHashMap<>();
        Map<String, PlannedRun> byLine = new HashMap<>();
        plan.forEach(run -> byLine.put(withoutNumber(line(run, payloads)), run));
        List<PlannedRun> arranged = new ArrayList<>();
        for (String line : runs) {
            PlannedRun run = byLine.remove(withoutNumber(line));
            if (run != null) {
                arranged.add(run.numbered(arranged.size() + 1));
            }
        }
        return arranged.size() == plan.size() ? arranged : plan;
    }

    private static String withoutNumber(String line) {
        return line.replaceFirst(" \\d+ ", " ");
    }

    /** Runs of two different plans would be reported as one study. */
    public void requireSameAs(SavedPlan earlier) {
        String advice = "; give the same files and flags as before, or start anew without --resume";
        if (runs.size() != earlier.runs.size()) {
            throw new BadInputException("--resume: this plan has " + runs.size() + " runs, and the saved one "
                    + earlier.runs.size() + advice);
        }
        for (int i = 0; i < runs.size(); i++) {
            if (!runs.get(i).equals(earlier.runs.get(i))) {
                throw new BadInputException(
                        "--resume: run " + runs.get(i).split(" ", 2)[1] + " differs from the saved plan's" + advice);
            }
        }
    }

    /** Replaces the file, so that a command that still holds the old one is not disturbed. */
    void write(Path folder) throws IOException {
        Path next = folder.resolve(FILE + "." + ProcessHandle.current().pid());
        String text = "study " + id + " seed " + seed + "\n" + String.join("\n", runs) + "\n";
        Files.write(next, text.getBytes(StandardCharsets.UTF_8));
        Files.move(next, folder.resolve(FILE), StandardCopyOption.ATOMIC_MOVE);
    }

    /** Keeps a second command from resuming a study that is still running, until the channel is closed. */
    static FileChannel hold(Path folder) throws IOException {
        FileChannel channel = FileChannel.open(folder.resolve(FILE), StandardOpenOption.WRITE);
        if (isHeld(channel)) {
            channel.close();
            throw new BadInputException(folder + ": another command is still running this study");
        }
        return channel;
    }

    private static boolean isHeld(FileChannel channel) {
        try {
            return channel.tryLock() == null;
        } catch (OverlappingFileLockException e) {
            return true;
        } catch (IOException noLocksOnThisFileSystem) {
            return false;
        }
    }

    private static String line(PlannedRun run, IdentityHashMap<byte[], String> payloadDigests) {
        SavedSpec spec = SavedSpec.of(run.spec());
        Hooks hooks = run.hooks();
        Map<String, String> values = new TreeMap<>(run.values());
        values.replaceAll(Secrets::mask);
        List<Object> decisive = List.of(
                FlatSettings.of(spec),
                new TreeMap<>(spec.labels()),
                spec.seed(),
                values,
                hooks.beforeEach() == null ? "" : hooks.beforeEach().command(),
                hooks.at().stream()
                        .map(timed -> timed.name() + timed.hook().command())
                        .toList(),
                run.spec().payloads().stream()
                        .map(payload -> payloadDigests.computeIfAbsent(payload, SavedPlan::digest))
                        .toList());
        Placement place = spec.placement();
        return digest(decisive.toString().getBytes(StandardCharsets.UTF_8)) + " " + place.number() + " ("
                + place.describe().replaceAll("\\p{C}", " ") + ", repeat " + place.repeat() + ")";
    }

    private static String digest(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes), 0, 6);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
