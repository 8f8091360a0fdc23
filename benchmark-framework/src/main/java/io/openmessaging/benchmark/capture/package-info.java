/** Turns what a driver sees of a running system into a workload that imitates it. */
@NullMarked
package io.openmessaging.benchmark.capture;

import org.jspecify.annotations.NullMarked;
