/** The running load as a stream of intervals: its phases, its timed actions, and the journal that keeps them. */
@NullMarked
package io.openmessaging.benchmark.run.recording;

import org.jspecify.annotations.NullMarked;
