/** Reads a Linux host's CPUs, memory, disks, links and processes. */
@NullMarked
package io.openmessaging.benchmark.probe.host;

import org.jspecify.annotations.NullMarked;
