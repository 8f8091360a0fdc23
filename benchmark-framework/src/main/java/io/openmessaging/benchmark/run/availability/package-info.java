/** Finds when each partition went without writes or reads, from what all the workers saw of it. */
@NullMarked
package io.openmessaging.benchmark.run.availability;

import org.jspecify.annotations.NullMarked;
