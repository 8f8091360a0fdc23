/**
 * Brokerlab's extension points: optional interfaces for drivers, producers and consumers, probes, embedded services,
 * and the values that they exchange with the engine. A driver that implements none of them still runs.
 */
@NullMarked
package io.openmessaging.benchmark.spi;

import org.jspecify.annotations.NullMarked;
