package io.openmessaging.benchmark.worker;

import io.openmessaging.benchmark.config.file.Drivers;
import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.loader.DriverBuild;
import io.openmessaging.benchmark.loader.InstalledDriver;
import io.openmessaging.benchmark.probe.Host;
import io.openmessaging.benchmark.probe.HostFacts;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Monitored;
import io.openmessaging.benchmark.spi.Preflight;
import io.openmessaging.benchmark.spi.Settings;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The commands that every kind of load shares, in the order of a run. */
public sealed interface RunCommand<R> extends Command<R> {
    /** Needs no open run, and runs none of the driver's code. */
    record FindDriver(Settings driver) implements RunCommand<DriverBuild> {
        @Override
        public DriverBuild applyTo(LocalWorker station) {
            return InstalledDriver.of(driver).build();
        }
    }

    /** Replies with whether this host can read a file. */
    record HasFile(String path) implements RunCommand<Boolean> {
        @Override
        public Boolean applyTo(LocalWorker station) {
            return new File(path).canRead();
        }
    }

    /** Keeps a file until {@link Close}, and replies with its path. */
    @SuppressWarnings("ArrayRecordComponent")
    record BorrowFile(byte[] content) implements RunCommand<String> {
        @Override
        public String applyTo(LocalWorker station) throws IOException {
            return station.borrowed.keep(content).toString();
        }
    }

    /** Needs no open run, and changes nothing. */
    record CheckAhead(Settings driver, Demand demand) implements RunCommand<List<Check>> {
        @Override
        public List<Check> applyTo(LocalWorker station) {
            return Drivers.instantiate(driver) instanceof Preflight checks
                    ? checks.preflight(driver, demand)
                    : List.of();
        }
    }

    /** Replies with the most that the heap may hold, in bytes. */
    record HeapSize() implements RunCommand<Long> {
        @Override
        public Long applyTo(LocalWorker station) {
            return Runtime.getRuntime().maxMemory();
        }
    }

    /** Initializes a new driver. Replies with facts about the host. */
    record Open(Settings driver) implements RunCommand<Map<String, String>> {
        @Override
        public Map<String, String> applyTo(LocalWorker station) throws IOException, InterruptedException {
            station.open(driver);
            return HostFacts.read();
        }
    }

    /**
     * Opens a run that has no driver and no load. Replies with facts about the host.
     *
     * @param driver the file of a {@link Monitored} driver whose probe is wanted; otherwise empty
     */
    record OpenMonitor(Settings driver) implements RunCommand<Map<String, String>> {
        @Override
        public Map<String, String> applyTo(LocalWorker station) {
            station.openAsMonitor();
            if (!driver.equals(Settings.EMPTY) && Drivers.instantiate(driver) instanceof Monitored monitored) {
                station.session().add(monitored.monitorProbe(driver));
            }
            return HostFacts.read();
        }
    }

    /** Starts the probes, and replies with their facts. Exactly one worker leads. */
    record Watch(List<String> topics, boolean lead, Host host) implements RunCommand<ProbeReply> {
        @Override
        public ProbeReply applyTo(LocalWorker station) throws InterruptedException {
            return station.session().watch(topics, lead, host);
        }
    }

    /** Run time starts when the worker's own clock reads the origin. */
    record Start(long originNanos, long wallShiftNanos, long intervalNanos) implements RunCommand<Done> {
        @Override
        public Done applyTo(LocalWorker station) {
            station.session().align(originNanos, wallShiftNanos);
            station.session().start(intervalNanos);
            return Done.DONE;
        }
    }

    /** Sets the origin, or corrects it for drift, and what must be added to the wall clock to read as the producers' does. */
    record Align(long originNanos, long wallShiftNanos) implements RunCommand<Done> {
        @Override
        public Done applyTo(LocalWorker station) {
            station.session().align(originNanos, wallShiftNanos);
            return Done.DONE;
        }
    }

    record Steer(Order order) implements RunCommand<Done> {
        @Override
        public Done applyTo(LocalWorker station) {
            station.session().load().steer(order);
            return Done.DONE;
        }
    }

    /** Ends one interval early, once the load is over. */
    record Shorten(long index, long lengthNanos) implements RunCommand<Done> {
        @Override
        public Done applyTo(LocalWorker station) {
            station.session().ticker().shorten(index, lengthNanos);
            return Done.DONE;
        }
    }

    /** Stops the intervals, and replies with what the probes saw. The summary is empty unless the worker needs it. */
    record Finish(Map<String, Double> summary) implements RunCommand<ProbeReply> {
        @Override
        public ProbeReply applyTo(LocalWorker station) throws InterruptedException {
            return station.session().finish(summary);
        }
    }

    /** Closes the load's clients, and keeps the driver for clean-up. Replies with what could not be closed. */
    record CloseLoad() implements RunCommand<List<String>> {
        @Override
        public List<String> applyTo(LocalWorker station) {
            return station.closeLoad();
        }
    }

    /** Releases everything, whatever state the run is in. Replies with what could not be closed. */
    record Close() implements RunCommand<List<String>> {
        @Override
        public List<String> applyTo(LocalWorker station) {
            return station.close();
        }
    }
}
