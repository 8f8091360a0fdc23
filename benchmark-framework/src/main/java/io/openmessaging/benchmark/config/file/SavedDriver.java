package io.openmessaging.benchmark.config.file;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.StreamOverrides;
import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.input.Node;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.input.YamlFile;
import io.openmessaging.benchmark.config.secret.Secrets;
import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.spi.Configurable;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.text.PropertiesText;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes a driver file that a result holds usable again, with the values that were masked in it. */
public final class SavedDriver {
    /** How each value that {@link Secrets} hid starts. */
    private static final String MASK = "***";

    private SavedDriver() {}

    public static boolean lacksValues(Settings saved) {
        return saved.without(StreamOverrides.KEY).toYaml().contains(MASK);
    }

    /**
     * Only masked values are taken from a file, the one most like the saved one, so the address stays the run's. A
     * masked value that the file lacks is left out.
     */
    public static Settings restore(
            Settings saved, List<Settings> files, List<Assignment> overrides, TargetSystem target) {
        if (files.isEmpty() && overrides.isEmpty() && target.commandConfig() == null && lacksValues(saved)) {
            throw new BadInputException(
                    "results hold no credentials; add --command-config FILE, --drivers FILE, or --set driver.KEY=VALUE");
        }
        Settings source = files.stream()
                .filter(file -> file.text("driverClass").equals(saved.text("driverClass")))
                .max(Comparator.comparingLong(file -> sharedLines(saved, new Secrets(file).masked())))
                .orElse(Settings.EMPTY);
        return overridden(fill(saved.without(StreamOverrides.KEY), source), overrides, target);
    }

    /** Not validated again, so that the rules of a later version cannot keep a run from being cleaned up. */
    private static Settings overridden(Settings file, List<Assignment> overrides, TargetSystem target) {
        BenchmarkDriver driver = Drivers.instantiate(file);
        Configurable described = driver instanceof Configurable configurable ? configurable : null;
        String servers = target.bootstrapServers();
        List<Key> table = described == null ? List.of() : described.keys();
        Problems problems = new Problems();
        Node.Mapping keys = YamlFile.parse(file.toYaml(), "the run's saved driver file");
        for (Assignment override : target.before(overrides, driver)) {
            keys = DriverOverride.apply(override, keys, table, problems);
        }
        problems.throwErrors();
        Settings read = new Settings(keys.plain());
        return described == null || servers == null ? read : described.withBootstrapServers(read, servers);
    }

    private static long sharedLines(Settings one, Settings other) {
        return one.toYaml()
                .lines()
                .filter(other.toYaml().lines().toList()::contains)
                .count();
    }

    private static Settings fill(Settings saved, Settings source) {
        Map<String, Object> filled = new LinkedHashMap<>();
        saved.asMap().forEach((key, value) -> {
            String text = value.toString();
            if (!text.contains(MASK)) {
                filled.put(key, value);
            } else if (value instanceof Map<?, ?>) {
                filled.put(key, fill(saved.section(key), source.section(key)).asMap());
            } else if (text.contains("=") && text.contains("\n")) {
                Map<String, String> properties = saved.properties(key);
                Map<String, String> known = source.properties(key);
                saved.properties(key)
                        .forEach((name, shown) -> properties.compute(
                                name, (same, old) -> (name + shown).contains(MASK) ? known.get(name) : old));
                filled.put(key, PropertiesText.format(properties));
            } else if (source.has(key)) {
                filled.put(key, source.asMap().get(key));
            }
        });
        return new Settings(filled);
    }
}
