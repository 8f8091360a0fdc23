package io.openmessaging.benchmark.load;

/** A producer to create. Ids count from 0 over the whole fleet. */
public record ProducerSlot(int id, String topic) {}
