package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.input.Formula;
import io.openmessaging.benchmark.config.input.KeyTable;
import io.openmessaging.benchmark.config.workload.WorkloadFile;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.text.Spelling;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** The values of one point of a study, with its formulas worked out. */
final class FormulaValues {
    private final Map<String, Assignment> written = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, String> worked = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> used = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    /** Later assignments win. */
    FormulaValues(List<Assignment> assignments) {
        assignments.forEach(assignment -> written.put(assignment.key(), assignment));
    }

    /** Throws a {@link BadInputException} for a formula that has no value. */
    Assignment evaluate(Assignment assignment) {
        // A driver's properties take sizes as bare numbers.
        return workOut(assignment, value -> value.replaceFirst("^(\\d+)B$", "$1"));
    }

    private Assignment workOut(Assignment assignment, UnaryOperator<String> finish) {
        try {
            return assignment.withFormulas(formula -> finish.apply(Formula.evaluate(formula, this::valueOf)));
        } catch (IllegalArgumentException e) {
            throw new BadInputException(assignment.place() + ": " + assignment.key() + ": " + e.getMessage());
        }
    }

    /** Whether a formula that was evaluated names this key. */
    boolean isUsed(String key) {
        return used.contains(key);
    }

    private String valueOf(String name) {
        Assignment assignment = written.get(name);
        if (assignment == null) {
            throw new IllegalArgumentException(name + " is not a parameter, nor a key that is set or swept"
                    + Spelling.nearMiss(name, written.keySet())
                            .map(meant -> "; did you mean " + meant + "?")
                            .orElse(""));
        }
        String value = worked.get(name);
        if (value == null) {
            if (!used.add(name)) {
                throw new IllegalArgumentException("its formula depends on itself");
            }
            value = workOut(assignment, UnaryOperator.identity()).value();
            value += isSize(name) && value.matches("[\\d_]+") ? "B" : "";
            worked.put(name, value);
        }
        return value;
    }

    private static boolean isSize(String name) {
        return new KeyTable(WorkloadFile.keys())
                .find(name)
                .filter(key -> key.type() == Key.Type.SIZE)
                .isPresent();
    }
}
