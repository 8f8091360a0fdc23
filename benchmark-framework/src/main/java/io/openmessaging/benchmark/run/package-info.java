/**
 * Turns one RunSpec into one RunResult: starts services, directs the fleet through a scenario's phases,
 * records what comes back, and releases everything whatever happens.
 */
@NullMarked
package io.openmessaging.benchmark.run;

import org.jspecify.annotations.NullMarked;
