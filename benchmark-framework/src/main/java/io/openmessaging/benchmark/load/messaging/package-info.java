/** A worker's producers and consumers as one load, made of the sending and the receiving side. */
@NullMarked
package io.openmessaging.benchmark.load.messaging;

import org.jspecify.annotations.NullMarked;
