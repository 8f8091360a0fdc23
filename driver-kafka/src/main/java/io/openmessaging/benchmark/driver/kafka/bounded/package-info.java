/** Puts a time limit on calls that Kafka's clients could block in for as long as a driver file allows. */
@NullMarked
package io.openmessaging.benchmark.driver.kafka.bounded;

import org.jspecify.annotations.NullMarked;
