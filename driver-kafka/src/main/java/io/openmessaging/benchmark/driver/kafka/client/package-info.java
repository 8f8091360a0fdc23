/** Kafka's own Java clients at work: groups, share groups, commits, transactions, and what they report. */
@NullMarked
package io.openmessaging.benchmark.driver.kafka.client;

import org.jspecify.annotations.NullMarked;
