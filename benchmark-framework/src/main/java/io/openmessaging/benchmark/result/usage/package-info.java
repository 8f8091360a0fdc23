/** How much a run used of what a cloud bills, as far as it was measured. */
@NullMarked
package io.openmessaging.benchmark.result.usage;

import org.jspecify.annotations.NullMarked;
