package io.openmessaging.benchmark.spi.fault;

import java.util.List;

/** Declares types of fault, so that files are checked without a system. Found with {@link java.util.ServiceLoader}. */
public interface FaultProvider {
    /** Those that a driver carries out through {@link InjectsFaults}. */
    List<FaultType> faultTypes();
}
