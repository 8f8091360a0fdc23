package io.openmessaging.benchmark.worker.http;

import io.openmessaging.benchmark.config.file.WorkersFile;
import io.openmessaging.benchmark.metrics.Snapshot;
import io.openmessaging.benchmark.probe.Host;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.worker.ClockReading;
import io.openmessaging.benchmark.worker.Command;
import io.openmessaging.benchmark.worker.Worker;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A worker on another host, or in another process. */
final class RemoteWorker implements Worker {
    private final WorkersFile.Entry entry;
    private final WorkerConnector dialer;
    private final AtomicLong calls = new AtomicLong();
    private final AtomicReference<@Nullable LeaseClient> line = new AtomicReference<>();
    private volatile boolean unreachable;

    RemoteWorker(WorkersFile.Entry entry, WorkerConnector dialer) {
        this.entry = entry;
        this.dialer = dialer;
    }

    @Override
    public String name() {
        return entry.name();
    }

    @Override
    public Host host() {
        return new Host(
                name(),
                Objects.requireNonNullElse(entry.role(), Host.LOAD),
                (double) entry.linkBitsPerSecond(),
                (double) entry.burstBitsPerSecond());
    }

    @Override
    public Optional<String> zone() {
        return Optional.ofNullable(entry.zone());
    }

    @Override
    public void claim() throws InterruptedException {
        unreachable = false;
        try {
            Handshake.exchange(dialer, entry.url());
        } catch (IOException e) {
            unreachable = true;
            throw new BenchmarkException(Handshake.unreachable(entry.url(), e), e);
        }
        // Kept before it is opened, since a claim may be granted though its answer never arrives.
        LeaseClient claimed = new LeaseClient(dialer, entry.url());
        line.set(claimed);
        claimed.open();
    }

    @Override
    public void release() throws InterruptedException {
        LeaseClient claimed = line.getAndSet(null);
        if (claimed != null) {
            claimed.close();
        }
    }

    @Override
    public boolean lost() {
        LeaseClient claimed = line.get();
        return unreachable || (claimed != null && claimed.lost());
    }

    @Override
    public <R> R execute(Command<R> command) throws InterruptedException {
        String route = Protocol.COMMAND + MessageTypes.name(command.getClass()) + "/" + calls.incrementAndGet();
        return Wire.readReply(line().call(route, Wire.write(command), null), command);
    }

    @Override
    public Optional<ClockReading> readClock() throws InterruptedException {
        return Optional.of(Wire.read(line().call(Protocol.CLOCK), ClockReading.class));
    }

    @Override
    public Snapshot snapshot(long index) throws InterruptedException {
        return Wire.read(line().call(Protocol.SNAPSHOT + index), Snapshot.class);
    }

    private LeaseClient line() {
        LeaseClient claimed = line.get();
        if (claimed == null) {
            throw new BenchmarkException("no run has claimed this worker");
        }
        return claimed;
    }
}
