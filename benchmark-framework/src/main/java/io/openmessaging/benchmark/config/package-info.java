/**
 * Turns files and flags into resolved, validated, immutable descriptions of runs.
 * Everything above this package can trust its input.
 */
@NullMarked
package io.openmessaging.benchmark.config;

import org.jspecify.annotations.NullMarked;
