/**
 * What a worker does during a run: pacing, payloads, stamps, sending, receiving and timing.
 * This is the hot path; everything here runs once per message unless it says otherwise.
 */
@NullMarked
package io.openmessaging.benchmark.load;

import org.jspecify.annotations.NullMarked;
