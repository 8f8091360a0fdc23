/**
 * Probes of the host and of this JVM. They run on every worker, off the load's threads.
 */
@NullMarked
package io.openmessaging.benchmark.probe;

import org.jspecify.annotations.NullMarked;
