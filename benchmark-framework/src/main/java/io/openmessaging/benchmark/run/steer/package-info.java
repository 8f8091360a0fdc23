/** Changes to a run under way: the socket that takes them, the schedule that they make, and the phases that follow. */
@NullMarked
package io.openmessaging.benchmark.run.steer;

import org.jspecify.annotations.NullMarked;
