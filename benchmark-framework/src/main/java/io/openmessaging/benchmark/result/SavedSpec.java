package io.openmessaging.benchmark.result;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.openmessaging.benchmark.config.FaultTypes;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.StreamOverrides;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.input.Place;
import io.openmessaging.benchmark.config.secret.Secrets;
import io.openmessaging.benchmark.config.workload.WorkloadFile;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Settings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** What was asked for, with secrets masked. */
public record SavedSpec(
        @JsonProperty("workload") Workload resolved,
        Settings driver,
        Map<String, String> labels,
        long seed,
        boolean embedded,
        Placement placement,
        List<String> command) {
    /** The label of a run that its user changed under way. Its value is when the run started. */
    public static final String STEERED = "steered";

    /** The flag by which such a run's command gives what it became. */
    public static final String AS_STEERED = "--as-steered";

    public static SavedSpec of(RunSpec spec) {
        return new SavedSpec(
                        Workload.saved(spec.workload()),
                        spec.driver(),
                        spec.labels(),
                        spec.seed(),
                        spec.embedded(),
                        spec.placement(),
                        spec.command())
                .masked();
    }

    /** Masking twice changes nothing. */
    SavedSpec masked() {
        Secrets secrets = new Secrets(driver);
        Map<String, String> shown = new LinkedHashMap<>(labels);
        shown.replaceAll(Secrets::mask);
        List<String> words = IntStream.range(0, command.size())
                .mapToObj(i -> masked(i == 0 ? "" : command.get(i - 1), command.get(i), secrets))
                .toList();
        return new SavedSpec(resolved, secrets.masked(), shown, seed, embedded, placement, words);
    }

    private static String masked(String flag, String word, Secrets secrets) {
        int start = word.indexOf('=') + 1;
        String key = word.substring(flag.equals("--variant") ? Math.min(start, word.indexOf(':') + 1) : 0, start)
                .replace("=", "")
                .strip();
        String value = word.substring(start);
        return switch (flag) {
            case "--before-each" -> Secrets.maskText("", word);
            case "--at" -> word.substring(0, start) + Secrets.maskText("", value);
            case "--label" -> word.substring(0, start) + Secrets.mask(key, value);
            case "--set", "--variant", AS_STEERED ->
                start == 0 ? word : word.substring(0, start) + maskedValue(key, value, secrets);
            default -> Secrets.mask("", word);
        };
    }

    private static String maskedValue(String key, String value, Secrets secrets) {
        Assignment set = new Assignment(key, value, Place.of(key));
        if (set.isForDriver()) {
            return secrets.masked(set.path(), value);
        }
        return WorkloadFile.resemblesKey(key) && !FaultTypes.mayHoldCommand(value)
                ? Secrets.mask(key, value)
                : Secrets.maskText(key, value);
    }

    SavedSpec ofStream(String name) {
        return new SavedSpec(
                Objects.requireNonNull(resolved.streams().get(name)),
                StreamOverrides.fileOf(driver, name),
                labels,
                seed,
                embedded,
                placement,
                command);
    }

    /** Such a run stands for no run of a plan. Its workload and its command repeat what it became. */
    public boolean wasSteered() {
        return labels.containsKey(STEERED);
    }

    public Settings workload() {
        return resolved.keys();
    }

    /** For a run that turned out to be something other than its variant; see {@link Probe#RAN_AS}. */
    public SavedSpec ranAs(String what) {
        Map<String, String> labelled = new LinkedHashMap<>(labels);
        labelled.put(Probe.RAN_AS, what);
        Placement renamed = new Placement(
                placement.study(),
                placement.number(),
                placement.variant() + " (ran as " + what + ")",
                placement.workload(),
                placement.swept(),
                placement.repeat(),
                placement.aim());
        return new SavedSpec(resolved, driver, labelled, seed, embedded, renamed, command);
    }
}
