/** Puts clients in zones, and counts what a cloud would bill for their traffic: bytes between zones and bytes stored. */
@NullMarked
package io.openmessaging.benchmark.driver.kafka.usage;

import org.jspecify.annotations.NullMarked;
