/**
 * An S3 plug-in for Kafka's tiered storage (KIP-405), for embedded brokers and test clusters. It runs inside a broker,
 * on a class path of its own, and has no cache, so that every remote read reaches the store.
 */
@NullMarked
package io.openmessaging.benchmark.remotestorage;

import org.jspecify.annotations.NullMarked;
