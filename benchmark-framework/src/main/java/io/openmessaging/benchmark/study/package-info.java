/** Plans the runs of a study, carries them out in turn, and resumes them. */
@NullMarked
package io.openmessaging.benchmark.study;

import org.jspecify.annotations.NullMarked;
