/** Text into YAML nodes that know their lines, and nodes into settings by a table of keys. */
@NullMarked
package io.openmessaging.benchmark.config.input;

import org.jspecify.annotations.NullMarked;
