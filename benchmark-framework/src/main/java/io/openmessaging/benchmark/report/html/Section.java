package io.openmessaging.benchmark.report.html;

import java.util.List;

/** One titled part of the page. */
interface Section {
    String title();

    /** Empty when the section has nothing to say of these results, which leaves it out. */
    List<Block> blocks(Findings findings);
}
