package io.openmessaging.benchmark.result;

import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.Secrets;
import io.openmessaging.benchmark.spi.Settings;
import java.util.List;
import java.util.Map;

/** What was asked for, with secrets masked. */
public record SavedSpec(
        Settings workload,
        Settings driver,
        Map<String, String> labels,
        long seed,
        boolean embedded,
        Placement placement,
        List<String> command) {
    public static SavedSpec of(RunSpec spec) {
        return new SavedSpec(
                spec.workload(),
                new Secrets(spec.driver()).masked(),
                spec.labels(),
                spec.seed(),
                spec.embedded(),
                spec.placement(),
                spec.command());
    }
}
