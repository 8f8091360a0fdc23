/**
 * Says whether a run's numbers can be believed. Each check is a function of the result alone,
 * and gives its evidence in plain words.
 */
@NullMarked
package io.openmessaging.benchmark.check;

import org.jspecify.annotations.NullMarked;
