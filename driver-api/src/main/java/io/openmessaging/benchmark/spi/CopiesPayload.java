package io.openmessaging.benchmark.spi;

/** Marks a producer that is done with the array when {@code sendAsync} returns, so the engine can use it again. */
public interface CopiesPayload {}
