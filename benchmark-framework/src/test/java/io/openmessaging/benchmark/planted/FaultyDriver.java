package io.openmessaging.benchmark.planted;

import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Embeddable;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.ServiceProvider;
import io.openmessaging.benchmark.spi.Settings;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Embeds a service that takes a fault. What the fault does to the messages is planted in the system. */
public final class FaultyDriver extends PlantedDriver implements Embeddable {
    @Override
    public Settings embed(Settings file, Demand demand, Services services) {
        services.start("planted", Settings.EMPTY);
        return file;
    }

    public static final class Provider implements ServiceProvider {
        @Override
        public String kind() {
            return "planted";
        }

        @Override
        public Service start(Settings request, Path logs) {
            return new Service() {
                @Override
                public String address() {
                    return "in memory";
                }

                @Override
                public Map<String, String> facts() {
                    return Map.of();
                }

                @Override
                public Optional<String> failure() {
                    return Optional.empty();
                }

                @Override
                public Set<String> faults() {
                    return Set.of("broker-kill");
                }

                @Override
                public AutoCloseable inject(Fault fault) {
                    return () -> {};
                }

                @Override
                public void close() {}
            };
        }
    }
}
