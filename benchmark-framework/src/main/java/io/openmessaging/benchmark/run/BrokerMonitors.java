package io.openmessaging.benchmark.run;

import io.openmessaging.benchmark.config.file.Drivers;
import io.openmessaging.benchmark.probe.Host;
import io.openmessaging.benchmark.result.ProbeReport;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Monitored;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.worker.ProbeReply;
import io.openmessaging.benchmark.worker.Worker;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The brokers' monitors, for a driver that needs evidence from them. Other monitors never see the driver file. */
final class BrokerMonitors {
    private final Map<String, String> checkByMonitor = new LinkedHashMap<>();

    private @Nullable Check unseen;

    /** The workers see embedded brokers themselves. */
    BrokerMonitors(Settings driver, List<Worker> monitors, boolean embedded) {
        if (Drivers.instantiate(driver) instanceof Monitored monitored && monitored.needsMonitors(driver)) {
            monitors.stream()
                    .filter(monitor -> monitor.host().role().equals(Host.BROKER))
                    .forEach(monitor -> checkByMonitor.put(monitor.name(), monitored.monitorCheck()));
            if (checkByMonitor.isEmpty() && !embedded && monitored.replicates(driver)) {
                unseen = Check.unknown(
                        monitored.monitorCheck(), "nothing saw the replication; list a monitor on each broker's host");
            }
        }
    }

    Settings fileFor(Worker monitor, Settings driver) {
        return checkByMonitor.containsKey(monitor.name()) ? driver : Settings.EMPTY;
    }

    /** The replies, and an unknown for each witness that gave none, so that the others alone cannot pass the check. */
    Map<String, ProbeReport> withLost(Map<String, ProbeReply> replies) {
        Map<String, ProbeReport> all = new LinkedHashMap<>();
        replies.forEach((worker, reply) -> all.put(worker, reply.report()));
        checkByMonitor.forEach((monitor, check) -> all.putIfAbsent(
                monitor,
                ProbeReport.of(Check.unknown(check, "the monitor was lost, and its evidence with it; run again"))));
        if (unseen != null) {
            all.put("the brokers", ProbeReport.of(unseen));
        }
        return all;
    }
}
