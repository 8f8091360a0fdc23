/** Holds {@code bin/benchmark capture} to its targets: a faithful replay, and thousands of topics. */
@NullMarked
package io.openmessaging.benchmark.fidelity;

import org.jspecify.annotations.NullMarked;
