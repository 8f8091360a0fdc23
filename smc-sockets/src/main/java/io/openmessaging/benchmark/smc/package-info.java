/**
 * Opens Kafka's connections as AF_SMC sockets, in a client's JVM or a broker's. Needs JNA, and nothing else of Brokerlab.
 */
@NullMarked
package io.openmessaging.benchmark.smc;

import org.jspecify.annotations.NullMarked;
