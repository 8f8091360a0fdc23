/** Makes record batches of the engine's messages, in buffers that all of a worker's producers share. */
@NullMarked
package io.openmessaging.benchmark.driver.kafka.wire.batch;

import org.jspecify.annotations.NullMarked;
