/** What a cloud bills besides machines: traffic between zones, bytes stored and requests to an object store. */
@NullMarked
package io.openmessaging.benchmark.spi.usage;

import org.jspecify.annotations.NullMarked;
