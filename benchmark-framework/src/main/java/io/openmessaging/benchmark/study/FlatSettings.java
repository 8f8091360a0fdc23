package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.StreamOverrides;
import io.openmessaging.benchmark.config.secret.Fingerprints;
import io.openmessaging.benchmark.config.secret.HarmlessKeys;
import io.openmessaging.benchmark.config.value.Price;
import io.openmessaging.benchmark.result.SavedSpec;
import io.openmessaging.benchmark.spi.Settings;
import java.util.Map;
import java.util.TreeMap;

/** A run's settings under the keys that {@code --set} takes. */
public final class FlatSettings {
    private FlatSettings() {}

    /** Every setting that can change a result. Names cannot. */
    public static Map<String, String> of(SavedSpec spec) {
        return of(spec, spec.driver());
    }

    static Map<String, String> of(SavedSpec spec, Settings driver) {
        Map<String, String> flat = new TreeMap<>();
        flatten("", spec.workload().without("name").without(Price.KEY), flat);
        Settings overrides = driver.section(StreamOverrides.KEY);
        overrides
                .asMap()
                .keySet()
                .forEach(stream -> flatten("streams." + stream + ".driver.", overrides.section(stream), flat));
        flatten("driver.", driver.without("name").without(StreamOverrides.KEY).without(HarmlessKeys.KEY.name()), flat);
        if (spec.embedded()) {
            flat.put("embedded", "true");
        }
        return flat;
    }

    private static void flatten(String prefix, Settings section, Map<String, String> flat) {
        section.asMap().forEach((key, value) -> {
            if (value instanceof Map) {
                flatten(prefix + key + ".", section.section(key), flat);
            } else if (key.endsWith("Config")) {
                section.properties(key)
                        .forEach((property, text) ->
                                flat.put(prefix + key + "." + Fingerprints.withoutCredentials(property), text));
            } else {
                flat.put(prefix + key, value.toString());
            }
        });
    }
}
