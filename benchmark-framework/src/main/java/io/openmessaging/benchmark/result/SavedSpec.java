package io.openmessaging.benchmark.result;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.Secrets;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Settings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What was asked for, with secrets masked. */
public record SavedSpec(
        @JsonProperty("workload") Workload resolved,
        Settings driver,
        Map<String, String> labels,
        long seed,
        boolean embedded,
        Placement placement,
        List<String> command) {
    public static SavedSpec of(RunSpec spec) {
        return new SavedSpec(
                Workload.saved(spec.workload()),
                new Secrets(spec.driver()).masked(),
                masked(spec.labels()),
                spec.seed(),
                spec.embedded(),
                spec.placement(),
                spec.command());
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

    private static Map<String, String> masked(Map<String, String> labels) {
        Map<String, String> shown = new LinkedHashMap<>();
        new Secrets(new Settings(labels)).masked().asMap().forEach((key, value) -> shown.put(key, value.toString()));
        return shown;
    }
}
