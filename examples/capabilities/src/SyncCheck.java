package capabilities;

import static capabilities.Library.client;

import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Evidence;
import io.openmessaging.benchmark.spi.Judges;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Monitored;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Settings;
import java.util.List;
import java.util.Map;

/**
 * A probe saves what it saw as {@code Evidence}, and {@code Judges} turns that into verdicts on whether the run can be
 * believed, also from a saved result. Where you cannot tell, say {@code Check.unknown}. Such a probe comes from {@code
 * Observed}, or from {@code Monitored} to run on each broker's monitor, which then needs your folder and gets the
 * driver file.
 */
class SyncCheck implements Judges, Monitored {
    record Syncs(long count) {}

    @Override
    public String monitorCheck() {
        return "syncs";
    }

    @Override
    public Probe monitorProbe(Settings file) {
        long before = client.syncs();
        return new Probe() {
            @Override
            public String name() {
                return "syncs";
            }

            @Override
            public void sample(MetricSink sink) {}

            @Override
            public List<Evidence> evidence() {
                return List.of(Evidence.of("syncs", new Syncs(client.syncs() - before)));
            }
        };
    }

    @Override
    public List<Check> judge(Evidence evidence, Map<String, Double> summary) {
        return evidence.as("syncs", Syncs.class).stream()
                .map(seen ->
                        seen.count() > 0 ? Check.pass("syncs", "it synced") : Check.fail("syncs", "it never synced"))
                .toList();
    }
}
