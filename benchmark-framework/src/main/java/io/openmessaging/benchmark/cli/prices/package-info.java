/** The flag that lays a price list over runs, planned or saved. */
@NullMarked
package io.openmessaging.benchmark.cli.prices;

import org.jspecify.annotations.NullMarked;
