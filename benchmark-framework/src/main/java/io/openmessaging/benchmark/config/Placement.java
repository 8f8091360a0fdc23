package io.openmessaging.benchmark.config;

import java.util.Map;

/**
 * Where a run stands among the runs of its command.
 *
 * @param study the same for all runs of one command, and different between commands
 * @param number from 1, in run order
 * @param variant the driver's label: its name, or its file's name where names clash
 * @param workload the workload's file name without the extension
 * @param swept the swept keys and their values in this run
 * @param repeat from 1
 */
public record Placement(
        String study, int number, String variant, String workload, Map<String, String> swept, int repeat) {}
