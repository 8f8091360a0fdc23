/**
 * Names what limited a phase, from the figures of hosts, processes, brokers and clients.
 * docs/method/checks.md gives the rules and their thresholds.
 */
@NullMarked
package io.openmessaging.benchmark.check.bottleneck;

import org.jspecify.annotations.NullMarked;
