/**
 * OMB's worker protocol, so that OMB's own coordinator can drive our load and our drivers.
 * It knows routes and JSON, and nothing of the server that carries them.
 */
@NullMarked
package io.openmessaging.benchmark.worker.omb;

import org.jspecify.annotations.NullMarked;
