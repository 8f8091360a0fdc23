/** Finds and checks saved files, which may be damaged or not ours at all. */
@NullMarked
package io.openmessaging.benchmark.result.read;

import org.jspecify.annotations.NullMarked;
