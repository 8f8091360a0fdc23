package io.openmessaging.benchmark.run.fleet;

import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.file.Drivers;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Preflight;
import io.openmessaging.benchmark.worker.RunCommand;
import io.openmessaging.benchmark.worker.Worker;
import java.util.List;
import java.util.stream.IntStream;

/** The heap that a worker needs for its share of a run, should the system stall. */
public record HeapNeed(long mebibytes) {
    private static final double MIB = 1 << 20;
    /** The engine at rest, and its reserve. */
    private static final double BASE_BYTES = 40 * MIB;
    /** The rest is for the collector to work in. */
    private static final double USABLE = 0.75;

    /** A stream's histograms on the worker and the coordinator, and its series. */
    private static final double STREAM_BYTES = 3 * MIB;

    /** For a worker that has all the clients. */
    public static HeapNeed of(RunSpec spec) {
        return of(spec, spec.streams().stream().map(RunSpec::demand).toList());
    }

    /** With the worker's share of each of the run's streams. */
    /** Whether each worker has the heap for its share of the run. */
    public static List<Check> onEach(RunSpec spec, Fleet fleet) throws InterruptedException {
        return List.copyOf(fleet.onEach(
                        "asking for the heap's size",
                        Fleet.BRIEF,
                        worker -> of(spec, sharesOf(worker, spec, fleet))
                                .check(worker.execute(new RunCommand.HeapSize())))
                .values());
    }

    /** Of each stream. */
    public static List<Demand> sharesOf(Worker worker, RunSpec spec, Fleet fleet) {
        List<Demand> demands = spec.streams().stream().map(RunSpec::demand).toList();
        List<Workers> turns = fleet.workers().dealtOn(demands);
        return IntStream.range(0, demands.size())
                .mapToObj(i -> turns.get(i).shareOf(worker, demands.get(i)))
                .toList();
    }

    public static HeapNeed of(RunSpec spec, List<Demand> shares) {
        List<RunSpec> streams = spec.streams();
        double bytes = IntStream.range(0, streams.size())
                .mapToDouble(i -> bytesOf(streams.get(i), shares.get(i)))
                .sum();
        return new HeapNeed(
                (long) Math.ceil((BASE_BYTES + STREAM_BYTES * (streams.size() - 1) + bytes) / USABLE / MIB));
    }

    private static double bytesOf(RunSpec spec, Demand share) {
        long clients = Drivers.instantiate(spec.driver()) instanceof Preflight driver
                ? driver.heapBytes(spec.driver(), share)
                : 0;
        MessagingWorkload workload = spec.messaging();
        double pool = spec.payloads().isEmpty()
                ? (double) workload.payloadPoolSize() * share.messageSize()
                : workload.sizes(spec.payloads()).asDoubleStream().sum();
        // To check order, a consumer keeps a number for each producer in each of its partitions.
        double order = 8.0 * share.consumers() * share.partitionsPerConsumer() * workload.sendersPerTopic();
        return clients + (share.producers() > 0 ? pool : 0) + order;
    }

    /** What to ask of the JVM. Some collectors keep a part of that to themselves. */
    public long advisedMiB() {
        return mebibytes + mebibytes / 8;
    }

    public Check check(long heapBytes) {
        String need = "the run needs a heap of " + mebibytes + " MiB when the system stalls, and this worker has "
                + (heapBytes >> 20) + " MiB";
        return mebibytes <= heapBytes >> 20
                ? Check.pass("heap", need)
                : Check.fail(
                        "heap",
                        need + "; start it with HEAP_OPTS=-Xmx" + advisedMiB()
                                + "m, add workers, or use fewer clients or smaller buffers");
    }
}
