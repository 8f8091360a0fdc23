/** The programs that Brokerlab's cost is compared with. Each is started as a process of its own. */
@NullMarked
package io.openmessaging.benchmark.peers;

import org.jspecify.annotations.NullMarked;
