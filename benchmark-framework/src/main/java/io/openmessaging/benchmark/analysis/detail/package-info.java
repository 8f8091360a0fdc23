/** What lies below a side's figures: the run that stands for it, and each worker's, stream's and group's share. */
@NullMarked
package io.openmessaging.benchmark.analysis.detail;

import org.jspecify.annotations.NullMarked;
