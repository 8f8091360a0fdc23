/** What the Kafka driver is made of: one kind of client and any number of features, which a driver file chooses. */
@NullMarked
package io.openmessaging.benchmark.driver.kafka.part;

import org.jspecify.annotations.NullMarked;
