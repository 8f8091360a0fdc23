/** Watches a running cluster for {@code bin/benchmark capture}, with requests that only read. */
@NullMarked
package io.openmessaging.benchmark.driver.kafka.capture;

import org.jspecify.annotations.NullMarked;
