/** Resolves a workload file: its overrides, its defaults and the rules between its keys. */
@NullMarked
package io.openmessaging.benchmark.config.workload;

import org.jspecify.annotations.NullMarked;
