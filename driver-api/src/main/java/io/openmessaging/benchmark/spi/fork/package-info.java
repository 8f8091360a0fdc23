/** Lets a driver take the driver files of OMB's forks. */
@NullMarked
package io.openmessaging.benchmark.spi.fork;

import org.jspecify.annotations.NullMarked;
