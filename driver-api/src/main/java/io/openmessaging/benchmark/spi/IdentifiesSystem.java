package io.openmessaging.benchmark.spi;

import java.util.List;
import java.util.Map;

/** A driver that helps {@code bin/benchmark clean} to tell a run's things from others of the same names. */
public interface IdentifiesSystem {
    /** What tells this system from any other, such as a cluster's id. It is saved, so it must hold no secret. */
    String system() throws InterruptedException;

    /** Those of the topics that exist. Must create none. */
    default Map<String, TopicState> topicStates(List<String> topics) throws InterruptedException {
        return Map.of();
    }

    /** Throws unless the system that was reached is the one that a run used. */
    static void require(String saved, String reached) {
        if (!saved.equals(reached)) {
            throw new BenchmarkException("the run used " + saved + ", and this is " + reached
                    + "; give the right address with --bootstrap-servers or --set");
        }
    }

    /**
     * A topic as it is now.
     *
     * @param id differs once the topic has been deleted and made again
     * @param used it has had a message
     */
    record TopicState(String id, boolean used) {}
}
