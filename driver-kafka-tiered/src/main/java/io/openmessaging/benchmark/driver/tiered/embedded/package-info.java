/**
 * The embedded object store: S3Proxy on files, behind the fault proxy, in a child JVM on loopback.
 */
@NullMarked
package io.openmessaging.benchmark.driver.tiered.embedded;

import org.jspecify.annotations.NullMarked;
