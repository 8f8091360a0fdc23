package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Settings;
import java.util.List;

/**
 * A resolved workload of any kind.
 *
 * @param keys as {@link RunSpec#workload()}
 * @param payloads as {@link RunSpec#payloads()}
 */
public record Workload(Settings keys, List<byte[]> payloads, Demand demand) {}
