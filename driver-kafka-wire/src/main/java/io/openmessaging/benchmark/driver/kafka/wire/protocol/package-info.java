/**
 * Connections, requests and the record format. Only this package uses kafka-clients' internal classes, which may change
 * with any release.
 */
@NullMarked
package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import org.jspecify.annotations.NullMarked;
