/** What a run's work costs at a price. */
@NullMarked
package io.openmessaging.benchmark.result.cost;

import org.jspecify.annotations.NullMarked;
