package io.openmessaging.benchmark.worker;

import io.openmessaging.benchmark.spi.Check;
import java.util.List;
import java.util.Map;

/** What a worker's probes know beyond their metrics. Facts are by the probe's name. */
public record Evidence(Map<String, Map<String, String>> facts, List<Check> checks) {
    public static final Evidence NONE = new Evidence(Map.of(), List.of());
}
