/**
 * Kafka's formats: record batches, their checksums and codecs, and the requests that carry them. Only this package and
 * {@code network} use kafka-clients' internal classes, which may change with any release.
 */
@NullMarked
package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import org.jspecify.annotations.NullMarked;
