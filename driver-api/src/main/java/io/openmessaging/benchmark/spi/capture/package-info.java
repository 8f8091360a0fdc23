/** The extension point of {@code bin/benchmark capture}: watching the traffic of a running system. */
@NullMarked
package io.openmessaging.benchmark.spi.capture;

import org.jspecify.annotations.NullMarked;
