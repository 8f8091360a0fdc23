/**
 * The segment harness: operations that test an object store with real Kafka segments and no broker.
 */
@NullMarked
package io.openmessaging.benchmark.driver.tiered.harness;

import org.jspecify.annotations.NullMarked;
