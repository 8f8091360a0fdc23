/**
 * The Kafka driver for clusters with tiered storage. It holds a backlog until it is only in the object store, proves that
 * the read came from there, and times retention. Producers and consumers are the plain Kafka driver's.
 */
@NullMarked
package io.openmessaging.benchmark.driver.tiered.kafka;

import org.jspecify.annotations.NullMarked;
