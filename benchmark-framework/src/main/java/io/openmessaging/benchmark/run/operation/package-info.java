/** The phases and the accounts of a run of operations. */
@NullMarked
package io.openmessaging.benchmark.run.operation;

import org.jspecify.annotations.NullMarked;
