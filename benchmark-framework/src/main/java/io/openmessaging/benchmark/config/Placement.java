package io.openmessaging.benchmark.config;

import java.util.Map;

/**
 * Where a run stands among the runs of its command.
 *
 * @param study the same for all runs of one command, and different between commands
 * @param number from 1, in run order
 * @param variant the system's label: the driver's name (or its file's, where names clash), or the named variant
 * @param workload the workload's file name without the extension, or the name of the study's part
 * @param swept the swept keys and their values in this run
 * @param repeat from 1
 */
public record Placement(
        String study, int number, String variant, String workload, Map<String, String> swept, int repeat, Aim aim) {
    /** Such as "writes on Kafka, brokers=3". */
    public String describe() {
        StringBuilder text = new StringBuilder(workload + " on " + variant);
        swept.forEach((key, value) -> text.append(", ").append(key).append('=').append(value));
        return text.toString();
    }
}
