/** Keeps secrets out of all that is shown or saved. */
@NullMarked
package io.openmessaging.benchmark.config.secret;

import org.jspecify.annotations.NullMarked;
