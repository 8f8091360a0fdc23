/**
 * Chooses the best point of a sweep that meets every objective, and says which run would bring that choice nearer.
 * Both follow from the results alone, so a study under way, a resumed one and a later report agree.
 */
@NullMarked
package io.openmessaging.benchmark.analysis.choice;

import org.jspecify.annotations.NullMarked;
