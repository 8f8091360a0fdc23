package io.openmessaging.benchmark.run.recording;

import io.openmessaging.benchmark.config.input.Assignment;
import java.util.List;

/**
 * A measured time under way, which may be changed only on the runner's thread. Each method returns a sentence on what
 * will happen, or throws a {@link BadInputException} and has changed nothing.
 */
public interface Steerable {
    String set(List<Assignment> changes) throws InterruptedException;

    String end() throws InterruptedException;
}
