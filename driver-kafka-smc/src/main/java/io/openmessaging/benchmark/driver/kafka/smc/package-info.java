/**
 * The Kafka driver over SMC sockets, with the preflight and the check that tell SMC from its silent fallback to TCP.
 */
@NullMarked
package io.openmessaging.benchmark.driver.kafka.smc;

import org.jspecify.annotations.NullMarked;
