/** Asks a cluster about itself: whether it can be reached, its brokers, and its settings. */
@NullMarked
package io.openmessaging.benchmark.driver.kafka.cluster;

import org.jspecify.annotations.NullMarked;
