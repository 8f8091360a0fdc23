/** Reads the brokers' MBeans: their load, and whether they flushed as the topics ask. */
@NullMarked
package io.openmessaging.benchmark.driver.kafka.jmx;

import org.jspecify.annotations.NullMarked;
