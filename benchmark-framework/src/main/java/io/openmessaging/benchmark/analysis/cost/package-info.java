/** Which bills can be set side by side, and what each side saves. */
@NullMarked
package io.openmessaging.benchmark.analysis.cost;

import org.jspecify.annotations.NullMarked;
