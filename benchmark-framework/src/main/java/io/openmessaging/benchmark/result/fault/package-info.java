/** A run's faults: the proof of each, the outages of partitions, and what they cost the clients. */
@NullMarked
package io.openmessaging.benchmark.result.fault;

import org.jspecify.annotations.NullMarked;
