/** The {@code reassign} fault: moves the run's own replicas between brokers, at a stated pace. */
@NullMarked
package io.openmessaging.benchmark.driver.kafka.move;

import org.jspecify.annotations.NullMarked;
