package io.openmessaging.benchmark.spi;

import java.util.List;

/** A driver that brings probes of its own. */
public interface Observed {
    /**
     * Called on every worker when its clients exist. The engine closes the probes.
     *
     * @param lead true on exactly one worker, which should be the one to watch what all workers share
     */
    List<Probe> probes(List<String> topics, boolean lead);
}
