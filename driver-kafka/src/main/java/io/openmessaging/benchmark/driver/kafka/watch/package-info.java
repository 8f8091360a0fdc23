/** Watches any cluster from outside during a run with faults, and tells what changes in it. */
@NullMarked
package io.openmessaging.benchmark.driver.kafka.watch;

import org.jspecify.annotations.NullMarked;
