/** The faults of embedded brokers, one a file, and how each is seen to have happened. */
@NullMarked
package io.openmessaging.benchmark.embedded.kafka.fault;

import org.jspecify.annotations.NullMarked;
