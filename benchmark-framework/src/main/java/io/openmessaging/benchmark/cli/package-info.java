/**
 * The command line: flags, one class for each sub-command, and exit statuses.
 * It only wires the packages below it together.
 */
@NullMarked
package io.openmessaging.benchmark.cli;

import org.jspecify.annotations.NullMarked;
