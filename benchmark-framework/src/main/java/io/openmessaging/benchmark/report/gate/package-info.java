/** What a CI system is told: the gate and the objectives, as text, Markdown and JUnit XML. */
@NullMarked
package io.openmessaging.benchmark.report.gate;

import org.jspecify.annotations.NullMarked;
