package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.secret.Fingerprints;
import io.openmessaging.benchmark.config.secret.Secrets;
import io.openmessaging.benchmark.config.value.Warmup;
import io.openmessaging.benchmark.result.SavedSpec;
import io.openmessaging.benchmark.result.WholeFile;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.text.Quantities;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The plan of a command that wrote to a results folder, kept so that it can be resumed.
 *
 * @param id see {@link Placement#study()}
 * @param runs a line for each, with a digest of all that decides its result
 * @param firstFormat saved before a warm-up could be automatic
 */
public record SavedPlan(String id, long seed, List<String> runs, boolean firstFormat) {
    static final String FILE = "plan.txt";
    private static final Pattern HEAD = Pattern.compile("study (\\S+) seed (-?\\d{1,19})( format 2)?");
    private static final Pattern LINE = Pattern.compile("(?s)(\\S+) (\\d{1,9})( .*)");
    private static final int LONGEST_EARLIER_WARMUP_SECONDS = 60;

    public static SavedPlan of(List<PlannedRun> plan) {
        RunSpec first = plan.get(0).spec();
        IdentityHashMap<byte[], String> payloads = new IdentityHashMap<>();
        return new SavedPlan(
                first.placement().study(),
                first.seed(),
                plan.stream().map(run -> line(run, false, payloads)).toList(),
                false);
    }

    /** The plans of the commands that have used a folder, the latest first. A damaged one is named and left out. */
    public static List<SavedPlan> allIn(Path folder, Consumer<String> warnings) {
        List<SavedPlan> plans = new ArrayList<>();
        try {
            for (Path file : ResultsFolder.plansIn(folder)) {
                read(file, warnings).ifPresent(plans::add);
            }
        } catch (IOException e) {
            warnings.accept(folder + " cannot be read: " + BenchmarkException.describe(e));
        }
        if (plans.isEmpty()) {
            throw new BadInputException("--resume " + folder + ": there is no sound " + FILE
                    + " here; name the folder of the earlier results");
        }
        return plans;
    }

    boolean isSavedAs(Path file) {
        return read(file, warning -> {}).filter(saved -> saved.id.equals(id)).isPresent();
    }

    private static Optional<SavedPlan> read(Path file, Consumer<String> warnings) {
        try {
            List<String> lines = Files.readAllLines(file);
            Matcher head = HEAD.matcher(lines.isEmpty() ? "" : lines.get(0));
            if (!head.matches()) {
                throw new IOException("it is damaged");
            }
            return Optional.of(new SavedPlan(
                    head.group(1),
                    Long.parseLong(head.group(2)),
                    lines.subList(1, lines.size()),
                    head.group(3) == null));
        } catch (IOException | NumberFormatException e) {
            warnings.accept(file + " cannot be read: " + BenchmarkException.describe(e));
            return Optional.empty();
        }
    }

    /**
     * The same runs as they were planned: in this plan's order, and with its numbers, by which attempts are matched.
     * Throws for any other runs, since two plans would be reported as one study.
     */
    public List<PlannedRun> resume(List<PlannedRun> plan) {
        String advice = "; give the same files and flags as before, or start anew without --resume"
                + (firstFormat
                        ? "; version 0.1.0 saved this plan, so name its copy of a shipped file, such as studies/flush.yaml"
                        : "");
        if (plan.size() != runs.size()) {
            throw new BadInputException(
                    "--resume: this plan has " + plan.size() + " runs, and the saved one " + runs.size() + advice);
        }
        Map<String, Queue<Integer>> numbers = new HashMap<>();
        for (String line : runs) {
            Matcher parts = LINE.matcher(line);
            if (parts.matches()) {
                numbers.computeIfAbsent(parts.group(1) + parts.group(3), unseen -> new ArrayDeque<>())
                        .add(Integer.valueOf(parts.group(2)));
            }
        }
        IdentityHashMap<byte[], String> payloads = new IdentityHashMap<>();
        List<PlannedRun> resumed = new ArrayList<>();
        for (PlannedRun run : plan) {
            PlannedRun saved = null;
            for (Iterator<Workload> forms = formsOf(run.spec().resolved()).iterator();
                    saved == null && forms.hasNext(); ) {
                Workload form = forms.next();
                String line = LINE.matcher(line(run.asSaved(0, form), firstFormat, payloads))
                        .replaceFirst("$1$3");
                Integer number = numbers.getOrDefault(line, new ArrayDeque<>()).poll();
                saved = number == null ? null : run.asSaved(number, form);
            }
            if (saved == null) {
                throw new BadInputException("--resume: run "
                        + line(run, false, payloads).split(" ", 2)[1] + " differs from the saved plan's" + advice
                        + "; as another user or on another host, commands and hidden values also need the same "
                        + Fingerprints.VARIABLE);
            }
            resumed.add(saved);
        }
        resumed.sort(Comparator.comparingInt(run -> run.spec().placement().number()));
        return resumed;
    }

    /**
     * What this workload may have been when the plan was saved. In the first format, a warm-up that is now left to
     * the default was a fixed time, set by the default of the day or by a shipped file. The digest tells which.
     */
    private Stream<Workload> formsOf(Workload workload) {
        MessagingWorkload load = workload.messaging();
        boolean changed = firstFormat && (load.warmup().automatic() || load.prefillBytes() > 0);
        return Stream.concat(
                Stream.of(workload),
                IntStream.rangeClosed(0, changed ? LONGEST_EARLIER_WARMUP_SECONDS : -1)
                        .mapToObj(seconds -> Workload.of(
                                workload.keys().with(Warmup.KEY, Quantities.format(Duration.ofSeconds(seconds))),
                                workload.payloads())));
    }

    void write(Path folder) {
        String text = "study " + id + " seed " + seed + " format 2\n" + String.join("\n", runs) + "\n";
        WholeFile.write(folder.resolve(FILE), text.getBytes(StandardCharsets.UTF_8));
    }

    /** The digest is over fingerprints, or it would let a reader try passwords. In the first format it was not. */
    private static String line(PlannedRun run, boolean firstFormat, IdentityHashMap<byte[], String> payloadDigests) {
        SavedSpec spec = SavedSpec.of(run.spec());
        Hooks hooks = run.hooks();
        UnaryOperator<String> command = text -> firstFormat ? text : Secrets.maskText("", text);
        List<Object> decisive = List.of(
                FlatSettings.of(
                        spec, firstFormat ? new Secrets(run.spec().driver()).withoutCredentials() : spec.driver()),
                firstFormat ? withoutCredentials(run.spec().labels()) : new TreeMap<>(spec.labels()),
                spec.seed(),
                firstFormat ? withoutCredentials(run.values()) : parameters(run),
                hooks.beforeEach() == null
                        ? ""
                        : command.apply(hooks.beforeEach().command()),
                hooks.at().stream()
                        .map(timed -> timed.name() + command.apply(timed.run().command()))
                        .toList(),
                run.spec().payloads().stream()
                        .map(payload -> payloadDigests.computeIfAbsent(payload, SavedPlan::digest))
                        .toList());
        Placement place = spec.placement();
        String goal = Objects.toString(place.aim().goal(), "");
        return digest(Fingerprints.withoutCredentials(decisive + goal).getBytes(StandardCharsets.UTF_8)) + " "
                + place.number() + " (" + place.describe().replaceAll("\\p{C}", " ") + ", repeat " + place.repeat()
                + ")";
    }

    private static Map<String, Object> withoutCredentials(Map<String, String> values) {
        return new TreeMap<>(
                new Secrets(new Settings(values)).withoutCredentials().asMap());
    }

    /** Those of the driver are among its settings already. */
    private static Map<String, String> parameters(PlannedRun run) {
        Map<String, String> values = new TreeMap<>(run.values());
        values.keySet().removeIf(key -> key.matches("(?i)driver\\..*"));
        values.replaceAll(
                (key, value) -> run.spec().placement().swept().containsKey(key) ? value : Secrets.maskText(key, value));
        return values;
    }

    private static String digest(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes), 0, 6);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
