/** Judges one run, or one trial of a search, against its objectives. docs/method/verdicts.md gives the rules. */
@NullMarked
package io.openmessaging.benchmark.check.objective;

import org.jspecify.annotations.NullMarked;
