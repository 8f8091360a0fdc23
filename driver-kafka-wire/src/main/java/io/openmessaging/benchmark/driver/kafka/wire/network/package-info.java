/** Connections to brokers, light enough for many thousands on one thread. Kafka's own classes do TLS, SASL and metadata. */
@NullMarked
package io.openmessaging.benchmark.driver.kafka.wire.network;

import org.jspecify.annotations.NullMarked;
