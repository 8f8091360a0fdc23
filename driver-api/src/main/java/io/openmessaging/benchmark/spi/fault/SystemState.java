package io.openmessaging.benchmark.spi.fault;

import java.util.List;

/**
 * How a system stands, seen from outside.
 *
 * @param servers those that are in service, named as in events
 * @param replicated each of the run's partitions has a leader and all its replicas in step, and none is being moved
 * @param groupsStable none of the run's groups is rebalancing
 */
public record SystemState(boolean answers, List<String> servers, boolean replicated, boolean groupsStable) {
    public static final SystemState SILENT = new SystemState(false, List.of(), false, false);

    public boolean settled() {
        return answers && replicated && groupsStable;
    }
}
