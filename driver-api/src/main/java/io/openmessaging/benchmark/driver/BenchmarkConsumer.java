package io.openmessaging.benchmark.driver;

/** Hands messages to its {@link ConsumerCallback} from its creation until it is closed. */
public interface BenchmarkConsumer extends AutoCloseable {}
