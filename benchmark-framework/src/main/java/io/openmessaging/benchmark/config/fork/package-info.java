/** Translates the keys of OMB's forks into ours, before any other rule sees them. */
@NullMarked
package io.openmessaging.benchmark.config.fork;

import org.jspecify.annotations.NullMarked;
