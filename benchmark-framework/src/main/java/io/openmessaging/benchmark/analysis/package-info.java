/**
 * What is concluded from runs: which belong together, and whether one side beats another by more than noise.
 * The run is the unit of replication, so every interval here is over runs and never over messages.
 */
@NullMarked
package io.openmessaging.benchmark.analysis;

import org.jspecify.annotations.NullMarked;
