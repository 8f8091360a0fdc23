/**
 * Real KRaft brokers as child JVMs on loopback, for {@code --embedded}.
 * Only {@code BrokerMain} runs in those JVMs, and only it may use Kafka's classes.
 */
@NullMarked
package io.openmessaging.benchmark.embedded.kafka;

import org.jspecify.annotations.NullMarked;
