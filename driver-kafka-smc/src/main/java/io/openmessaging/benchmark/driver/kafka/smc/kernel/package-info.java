/**
 * What Linux says of its SMC and TCP sockets, through netlink and /proc. Needs no privilege and no smc-tools.
 * Data that is cut or not understood is an IOException, never a guess.
 */
@NullMarked
package io.openmessaging.benchmark.driver.kafka.smc.kernel;

import org.jspecify.annotations.NullMarked;
