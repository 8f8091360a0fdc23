package io.openmessaging.benchmark.metrics;

import java.util.List;

/**
 * One interval as one worker measured it. Nobody changes it once it is cut.
 *
 * @param index from 0, without gaps
 * @param elapsedNanos the interval's true length on the worker's own clock
 * @param finished the worker has nothing more to send under its present orders
 * @param lag the messages that the system says this worker's consumers have yet to read; 0 when it does not say
 */
public record Snapshot(
        long index, long elapsedNanos, Metrics metrics, List<Receipt> receipts, boolean finished, long lag) {}
