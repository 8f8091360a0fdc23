/** The set-up, the phases and the accounts of a run of producers and consumers. */
@NullMarked
package io.openmessaging.benchmark.run.messaging;

import org.jspecify.annotations.NullMarked;
