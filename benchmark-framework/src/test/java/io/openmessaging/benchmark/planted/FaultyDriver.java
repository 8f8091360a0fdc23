package io.openmessaging.benchmark.planted;

import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Embeddable;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.ServiceProvider;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultContext;
import io.openmessaging.benchmark.spi.fault.FaultReport;
import io.openmessaging.benchmark.spi.fault.FaultType;
import io.openmessaging.benchmark.spi.fault.Proof;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Embeds a service that takes a fault. What the fault does to the messages is planted in the system. */
public final class FaultyDriver extends PlantedDriver implements Embeddable {
    @Override
    public void prepare(Settings file, Demand demand, Preparations services) {
        services.prepare("planted", Settings.EMPTY);
    }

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
        public List<FaultType> faultTypes() {
            return List.of(FaultType.plain("broker-kill"));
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
                public FaultAction action(Fault fault, FaultContext context) {
                    return new FaultAction() {
                        @Override
                        public void begin() {}

                        @Override
                        public FaultReport report(List<SystemEvent> seen) {
                            return FaultReport.of(Proof.happened("it was planted"));
                        }
                    };
                }

                @Override
                public void close() {}
            };
        }
    }
}
