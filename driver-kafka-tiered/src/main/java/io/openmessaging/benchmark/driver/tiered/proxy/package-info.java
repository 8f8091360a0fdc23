/**
 * The fault proxy: an HTTP relay in front of an object store that can drop connections, answer 503 or add delay.
 * It changes no byte of what it passes on, so that signatures stay valid.
 */
@NullMarked
package io.openmessaging.benchmark.driver.tiered.proxy;

import org.jspecify.annotations.NullMarked;
