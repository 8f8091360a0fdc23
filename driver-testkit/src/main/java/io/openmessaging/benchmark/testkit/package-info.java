/**
 * What the engine relies on in a driver, as JUnit tests that a driver's own test class inherits.
 */
@NullMarked
package io.openmessaging.benchmark.testkit;

import org.jspecify.annotations.NullMarked;
