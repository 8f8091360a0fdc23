/**
 * An S3-compatible object store as a client sees it: the {@code store:} keys, the calls that tiering makes, and why they
 * fail.
 */
@NullMarked
package io.openmessaging.benchmark.driver.tiered.store;

import org.jspecify.annotations.NullMarked;
