package io.openmessaging.benchmark.run;

import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.StreamOverrides;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Settings;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One form of a run's driver file, the streams that use it, and what they ask of the system together. */
record DriverUse(Settings file, List<String> streams, Demand demand) {
    /**
     * @param driver the file to run with, which embedded services may have changed
     * @param demands one for each of the run's streams
     */
    static Collection<DriverUse> of(RunSpec spec, Settings driver, List<Demand> demands) {
        Map<Settings, DriverUse> uses = new LinkedHashMap<>();
        Iterator<Demand> each = demands.iterator();
        for (RunSpec stream : spec.streams()) {
            Optional<String> name = stream.resolved().streamName();
            Settings file = StreamOverrides.layOver(
                    driver.without(StreamOverrides.KEY),
                    name.map(own -> StreamOverrides.of(spec.driver(), own)).orElse(Settings.EMPTY));
            uses.merge(file, new DriverUse(file, name.stream().toList(), each.next()), DriverUse::plus);
        }
        return uses.values();
    }

    private DriverUse plus(DriverUse other) {
        return new DriverUse(
                file, Stream.concat(streams.stream(), other.streams.stream()).toList(), demand.plus(other.demand));
    }

    /** What the system refuses may be the stream's own setting. */
    Check named(Check check) {
        return streams.isEmpty() || check.verdict() != Check.Verdict.FAIL
                ? check
                : check.saying(
                        "stream " + streams.get(0) + (streams.size() > 1 ? " and others: " : ": ") + check.detail());
    }
}
