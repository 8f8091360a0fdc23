package io.openmessaging.benchmark.config.input;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.secret.Secrets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * A key and the values that it takes in turn.
 *
 * @param values one or more, all of this key
 */
public record Sweep(List<Assignment> values) {
    public String key() {
        return values.get(0).key();
    }

    public Place place() {
        return values.get(0).place();
    }

    /** Reads {@code KEY=A,B,C}, where {@code \,} is a comma inside a value. */
    public static Sweep parse(Assignment flag) {
        return of(
                flag.key(),
                Arrays.stream(flag.value().split("(?<!\\\\),", -1))
                        .map(value -> value.replace("\\,", ",").strip())
                        .toList(),
                flag.place());
    }

    /** Reads a YAML list, or one value. */
    public static Sweep of(String key, Node written) {
        if (written instanceof Node.Scalar scalar && !scalar.text().startsWith("=")) {
            return parse(new Assignment(key, scalar.text(), written.place()));
        }
        List<String> values = new ArrayList<>();
        for (Node item : written.items()) {
            if (!(item instanceof Node.Scalar scalar)) {
                throw new BadInputException(item.place() + ": " + key
                        + ": a sweep is a list of single values; to change several keys together, use variants");
            }
            values.add(scalar.text());
        }
        return of(key, values, written.place());
    }

    private static Sweep of(String key, List<String> values, Place place) {
        String refusal = place + ": " + key + ": ";
        if (values.isEmpty() || values.contains("")) {
            throw new BadInputException(refusal + "a value is missing; write them like 1,2,4, or [1, 2, 4] in a file");
        }
        if (values.stream().anyMatch(value -> !Secrets.mask(key, value).equals(value))) {
            throw new BadInputException(refusal + "swept values are shown, and these are secret; use variants");
        }
        if (values.stream().anyMatch(value -> value.matches("0\\d\\d"))) {
            throw new BadInputException(refusal + "commas separate the values; write thousands like 10000 or 10k");
        }
        if (Set.copyOf(values).size() < values.size()) {
            throw new BadInputException(refusal + "a value is there twice; to run it again, use --repeats");
        }
        return new Sweep(
                values.stream().map(value -> new Assignment(key, value, place)).toList());
    }
}
