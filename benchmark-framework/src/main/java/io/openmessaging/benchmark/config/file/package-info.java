/** Resolves the files that describe the systems: drivers, workers and prices. */
@NullMarked
package io.openmessaging.benchmark.config.file;

import org.jspecify.annotations.NullMarked;
