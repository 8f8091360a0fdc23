/** Reduces findings to the answer: the few conclusions that a reader acts on, as data that the views put in words. */
@NullMarked
package io.openmessaging.benchmark.analysis.answer;

import org.jspecify.annotations.NullMarked;
