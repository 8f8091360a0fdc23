package capabilities;

import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.usage.Usage;
import io.openmessaging.benchmark.spi.usage.Zoned;
import java.util.OptionalLong;

/**
 * {@code Zoned} puts a worker's zone in the file that its clients get. A probe that reports the counters of {@code
 * Usage} gives a run its cost. Where a worker cannot count its part, it reports a gap, and the run has no such figure.
 */
class BilledTraffic implements Zoned {
    @Override
    public Settings inZone(Settings file, String zone) {
        return file.with("zone", zone);
    }

    static void report(MetricSink sink, OptionalLong sentToOtherZones) {
        sentToOtherZones.ifPresentOrElse(
                bytes -> sink.count(Usage.CROSS_ZONE_PRODUCE, bytes),
                () -> sink.count(Usage.gapIn(Usage.CROSS_ZONE_PRODUCE), 1));
    }
}
