/** What a run's faults did to its clients, as its timeline shows. */
@NullMarked
package io.openmessaging.benchmark.result.fault;

import org.jspecify.annotations.NullMarked;
