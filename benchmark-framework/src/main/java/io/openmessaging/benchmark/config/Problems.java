package io.openmessaging.benchmark.config;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Collects what is wrong with a command's input, so that all of it is reported at once, and each thing once. */
public final class Problems {
    private static final int MAX_SHOWN = 30;

    private final Set<String> errors = new LinkedHashSet<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private int errorCount;

    public void error(Place place, String message) {
        errorCount++;
        errors.add(place + ": " + message);
    }

    /** For a refusal whose message names its place. */
    public void add(BadInputException refusal) {
        errorCount++;
        errors.add(String.valueOf(refusal.getMessage()));
    }

    public void warning(Place place, String message) {
        warnings.add(place + ": " + message);
    }

    /** Counts repeats too, so that comparing two readings tells whether the step between them failed. */
    public int errorCount() {
        return errorCount;
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** Throws one exception with a line for each error, if there is any. */
    public void throwErrors() {
        if (!errors.isEmpty()) {
            String more = errors.size() > MAX_SHOWN ? "\nand " + (errors.size() - MAX_SHOWN) + " more" : "";
            throw new BadInputException(errors.stream().limit(MAX_SHOWN).collect(Collectors.joining("\n")) + more);
        }
    }
}
