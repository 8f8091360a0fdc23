/**
 * The driver interface of the OpenMessaging Benchmark. It is frozen: jars built for OMB link against these exact
 * signatures. New abilities go into {@code io.openmessaging.benchmark.spi}.
 */
@NullMarked
package io.openmessaging.benchmark.driver;

import org.jspecify.annotations.NullMarked;
