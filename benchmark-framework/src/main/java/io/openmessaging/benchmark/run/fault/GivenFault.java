package io.openmessaging.benchmark.run.fault;

import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.fault.FaultAction;

/** A fault that comes with its action, as a user's command does. A workload alone never gives a run a command. */
public record GivenFault(Fault fault, FaultAction action) {}
