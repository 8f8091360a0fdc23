/** Gets a run of messages ready: its topics, its clients, and the probes that show them to work. */
@NullMarked
package io.openmessaging.benchmark.run.setup;

import org.jspecify.annotations.NullMarked;
