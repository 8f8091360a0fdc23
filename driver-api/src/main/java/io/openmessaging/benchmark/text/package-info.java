/** Reads what people type: amounts with units, blocks of properties, and misspelt names. */
@NullMarked
package io.openmessaging.benchmark.text;

import org.jspecify.annotations.NullMarked;
