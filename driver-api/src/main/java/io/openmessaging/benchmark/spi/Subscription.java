package io.openmessaging.benchmark.spi;

/** A subscription to one topic, with its number of consumers over all workers. */
public record Subscription(String topic, String name, int consumers) {}
