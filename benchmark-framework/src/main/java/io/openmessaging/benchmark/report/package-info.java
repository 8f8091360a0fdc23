/** Reads saved results, and writes the files that describe their findings. */
@NullMarked
package io.openmessaging.benchmark.report;

import org.jspecify.annotations.NullMarked;
