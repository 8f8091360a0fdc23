/**
 * Carries out a coordinator's commands on one host. A run on a laptop takes the same path as one on a fleet:
 * only the way in which commands travel differs.
 */
@NullMarked
package io.openmessaging.benchmark.worker;

import org.jspecify.annotations.NullMarked;
