/**
 * The Kafka driver, under the class names that OMB's driver files use. The parsed file, topic administration,
 * validation, preflight and embedding are separate public classes, so that other drivers can be composed of them.
 */
@NullMarked
package io.openmessaging.benchmark.driver.kafka;

import org.jspecify.annotations.NullMarked;
