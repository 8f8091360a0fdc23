package io.openmessaging.benchmark.spi.fault;

import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Settings;
import java.util.Set;

/** A driver that carries out faults on any system that it can reach. A {@link FaultProvider} declares their types. */
public interface InjectsFaults {
    /** The names of the types. Runs on an instance that is never initialized, and connects to nothing. */
    Set<String> faults(Settings file);

    /** Called on the lead worker when the fault is due. Does nothing to the system yet. */
    FaultAction action(Fault fault, FaultContext context);
}
