package io.openmessaging.benchmark.driver.tiered.harness;

import io.openmessaging.benchmark.driver.tiered.store.ObjectStore;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.operation.Operation;
import io.openmessaging.benchmark.spi.operation.OperationType;
import java.util.List;

/** An operation on an object store. */
interface StoreOperationType extends OperationType {
    /** The operation closes the store. */
    Operation open(ObjectStore store, Operation.Share share, MetricSink sink);

    /** The most that one worker keeps in the store at once. */
    long storedBytes(Settings workload);

    /** Whether this host can take a worker's part. */
    List<Check> checkHost(Settings workload);
}
