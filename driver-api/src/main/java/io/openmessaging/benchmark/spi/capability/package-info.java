/** What a driver may offer beyond plain messages, and how it declares that. */
@NullMarked
package io.openmessaging.benchmark.spi.capability;

import org.jspecify.annotations.NullMarked;
