package io.openmessaging.benchmark.driver.kafka.smc;

import io.openmessaging.benchmark.driver.kafka.smc.kernel.Mode;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** What a driver file asks for. */
enum Transport {
    SMC("SMC", Set.of(Mode.SMC_R, Mode.SMC_D)),
    SMC_R("SMC-R", Set.of(Mode.SMC_R)),
    SMC_D("SMC-D", Set.of(Mode.SMC_D)),
    TCP("TCP", Set.of(Mode.TCP));

    private final String words;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<Mode> modes;

    Transport(String words, Set<Mode> modes) {

        this.words = words;
        this.modes = modes;
    }

    static String[] keys() {
        return Stream.of(values())
                .map(transport -> transport.words.toLowerCase(Locale.ROOT))
                .toArray(String[]::new);
    }

    static Transport named(String key) {
        return Stream.of(values())
                .filter(transport -> transport.words.equalsIgnoreCase(key))
                .findFirst()
                .orElseThrow(() ->
                        new BenchmarkException("transport is '" + key + "'; use one of " + String.join(", ", keys())));
    }

    boolean isMetBy(Mode mode) {
        return modes.contains(mode);
    }

    @Override
    public String toString() {
        return words;
    }
}
