package io.openmessaging.benchmark.driver.kafka.smc;

import io.openmessaging.benchmark.driver.kafka.smc.kernel.Mode;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.util.Set;
import java.util.stream.Stream;

/** What a driver file asks for. */
enum Transport {
    SMC("smc", "SMC", Set.of(Mode.SMC_R, Mode.SMC_D)),
    SMC_R("smc-r", "SMC-R", Set.of(Mode.SMC_R)),
    SMC_D("smc-d", "SMC-D", Set.of(Mode.SMC_D)),
    TCP("tcp", "TCP", Set.of(Mode.TCP));

    private final String key;
    private final String words;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<Mode> modes;

    Transport(String key, String words, Set<Mode> modes) {
        this.key = key;
        this.words = words;
        this.modes = modes;
    }

    static String[] keys() {
        return Stream.of(values()).map(transport -> transport.key).toArray(String[]::new);
    }

    static Transport named(String key) {
        return Stream.of(values())
                .filter(transport -> transport.key.equalsIgnoreCase(key))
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
