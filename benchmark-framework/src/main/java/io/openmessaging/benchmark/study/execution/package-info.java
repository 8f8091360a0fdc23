/** Carries out a plan: which run comes next, the user's commands around it, and what earlier attempts left. */
@NullMarked
package io.openmessaging.benchmark.study.execution;

import org.jspecify.annotations.NullMarked;
