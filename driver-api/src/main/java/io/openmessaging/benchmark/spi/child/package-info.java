/**
 * What embedded services are made of: child JVMs and folders that do not outlive this JVM, however it ends.
 */
@NullMarked
package io.openmessaging.benchmark.spi.child;

import org.jspecify.annotations.NullMarked;
