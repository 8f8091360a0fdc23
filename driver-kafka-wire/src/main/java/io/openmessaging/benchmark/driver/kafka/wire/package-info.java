/**
 * A Kafka driver that sends and reads whole record batches, for the most load from each core. This package decides what
 * to send and when, and uses only Kafka's public classes.
 */
@NullMarked
package io.openmessaging.benchmark.driver.kafka.wire;

import org.jspecify.annotations.NullMarked;
