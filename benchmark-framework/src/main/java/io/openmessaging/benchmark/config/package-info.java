/** What a run is asked to do, as typed and immutable values. The packages below this one read them from files. */
@NullMarked
package io.openmessaging.benchmark.config;

import org.jspecify.annotations.NullMarked;
