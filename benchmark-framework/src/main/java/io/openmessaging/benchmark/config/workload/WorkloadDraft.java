package io.openmessaging.benchmark.config.workload;

import io.openmessaging.benchmark.config.input.KeyTable;
import io.openmessaging.benchmark.config.input.Node;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.input.Values;
import io.openmessaging.benchmark.config.value.Warmup;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.TypedKey;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/** A workload's typed values while its rules complete and check them. Problems get the place of their key. */
final class WorkloadDraft {
    private static final long STEP_MILLIS = 50;
    private static final Duration LONGEST = Duration.ofDays(366);

    private final KeyTable table;
    private final Node.Mapping written;
    private final Problems problems;
    private final int earlierErrors;
    private Settings values;

    WorkloadDraft(KeyTable table, Node.Mapping written, Problems problems) {
        this.table = table;
        this.written = written;
        this.problems = problems;
        earlierErrors = problems.errorCount();
        values = table.read(written, problems);
    }

    Settings values() {
        return values;
    }

    /** The values in the table's order. */
    Settings finish() {
        Map<String, Object> ordered = new LinkedHashMap<>();
        table.keys().forEach(key -> ordered.put(key.name(), values.asMap().get(key.name())));
        return new Settings(ordered);
    }

    boolean isValid() {
        return problems.errorCount() == earlierErrors;
    }

    /** Whether a file or a flag gave the key, as opposed to a default. */
    boolean isWritten(String key) {
        return written.has(key);
    }

    String writtenText(String key) {
        return written.find(key)
                .map(node -> node instanceof Node.Scalar scalar ? Values.trim(scalar.text()) : "")
                .orElse("");
    }

    /** 0 when absent. */
    long whole(TypedKey<Long> key) {
        return values.find(key).orElse(0L);
    }

    void put(String key, Object value) {
        values = values.with(key, value);
    }

    void putIfAbsent(String key, Object value) {
        if (!values.has(key)) {
            put(key, value);
        }
    }

    void remove(String key) {
        values = values.without(key);
    }

    void error(String key, String message) {
        problems.error(written.placeOf(key), message);
    }

    void refuse(boolean impossible, String key, String message) {
        if (impossible) {
            error(key, message);
        }
    }

    /** Reports what a reader of the key refuses. */
    void reporting(String key, Runnable reading) {
        try {
            reading.run();
        } catch (IllegalArgumentException e) {
            error(key, key + ": " + e.getMessage());
        }
    }

    void warning(String key, String message) {
        problems.warning(written.placeOf(key), message);
    }

    /** Gives the written value its one spelling, or reports and removes it. */
    void resolveWarmup() {
        String text = values().text(Warmup.KEY).map(Values::trim).orElse(null);
        if (text == null) {
            return;
        }
        try {
            put(
                    Warmup.KEY,
                    text.equalsIgnoreCase(Warmup.AUTO)
                            ? Warmup.AUTO
                            : Values.parse(Key.of(Warmup.KEY, Key.Type.DURATION, ""), text));
            requireOnGrid(Warmup.KEY, Warmup.of(values()).stated());
        } catch (IllegalArgumentException e) {
            error(Warmup.KEY, Warmup.KEY + ": " + e.getMessage() + "; auto works too");
            remove(Warmup.KEY);
        }
    }

    /** Workers cut their intervals on a grid, and every phase must end on it. */
    void requireOnGrid(String key, Duration duration) {
        if (duration.isNegative() || duration.compareTo(LONGEST) > 0) {
            error(key, key + ": " + writtenText(key) + " is out of range; write a duration from 0 to 366d");
        } else if (duration.toMillis() % STEP_MILLIS != 0) {
            error(key, key + ": " + Quantities.format(duration) + " is not a multiple of 50ms; round it");
        }
    }
}
