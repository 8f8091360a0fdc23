/** Measures what Brokerlab and its peers cost in client CPU, on one broker. See docs/performance.md. */
@NullMarked
package io.openmessaging.benchmark.cost;

import org.jspecify.annotations.NullMarked;
