/** A study under way: what is known of it so far, at a cost that does not grow, and the page that shows it. */
@NullMarked
package io.openmessaging.benchmark.report.live;

import org.jspecify.annotations.NullMarked;
