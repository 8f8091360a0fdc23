package io.openmessaging.benchmark.worker;

import io.openmessaging.benchmark.cli.WorkerCommand;

/** The process behind {@code bin/benchmark-worker}. Only OMB's class name keeps this entry point in this package. */
public final class BenchmarkWorker {
    private BenchmarkWorker() {}

    public static void main(String[] arguments) throws InterruptedException {
        System.exit(WorkerCommand.run(arguments));
    }
}
