package io.openmessaging.benchmark.config.objective;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.openmessaging.benchmark.metrics.StreamNames;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.TypedKey;
import io.openmessaging.benchmark.text.Numbers;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A bound on one figure, such as {@code endToEnd.p99Ms < 50}.
 *
 * @param figure a name in a run's summary, or {@code totals.NAME}; either may end in {@code @source}
 * @param bound in the figure's own unit
 */
public record Objective(String figure, Relation relation, double bound) {
    public static final String TOTALS = "totals.";

    public static final TypedKey<List<String>> KEY = Key.texts(
            "objectives",
            "Bounds on figures, such as `endToEnd.p99Ms < 50`. A search finds the highest load that meets them all.");

    public static final TypedKey<String> LATENCY_LIMIT = Key.text("latencyLimit", "One more objective.");

    /** The key of an override that adds one objective to a workload's list, where {@link #KEY} replaces the list. */
    public static final String ADDED = "objective";

    private static final Pattern FORM =
            Pattern.compile("([^\\s<>=\u2264\u2265!]+)\\s*(<=|>=|==?|[<>\u2264\u2265])\\s*([+-]?[\\d.].*)");

    /** How a figure must stand to its bound. */
    public enum Relation {
        BELOW("<"),
        AT_MOST("<=", "\u2264"),
        EQUAL("=", "=="),
        AT_LEAST(">=", "\u2265"),
        ABOVE(">");

        @SuppressWarnings("ImmutableEnumChecker") // From List.of.
        private final List<String> signs;

        Relation(String... signs) {
            this.signs = List.of(signs);
        }
    }

    /** Throws an {@link IllegalArgumentException} with the cause and the fix. The figure's name is taken as it is. */
    @JsonCreator
    public static Objective parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException("'" + text + "' is not a figure, one of < <= = >= > and a number;"
                    + " write it like 'endToEnd.p99Ms < 50', in quotes on a command line");
        }
        Relation relation = Stream.of(Relation.values())
                .filter(each -> each.signs.contains(parts.group(2)))
                .findFirst()
                .orElseThrow();
        String figure = FigureNames.inOwnCase(parts.group(1));
        try {
            return new Objective(figure, relation, BoundUnits.read(parts.group(3), figure));
        } catch (IllegalArgumentException e) {
            // A misspelt figure has no unit, and the bound is not to blame.
            throw FigureNames.refusal(figure).map(IllegalArgumentException::new).orElse(e);
        }
    }

    /** Those of a resolved workload, or of one of its streams. */
    public static List<Objective> allIn(Settings keys) {
        return Stream.concat(keys.find(LATENCY_LIMIT).stream(), keys.get(KEY).stream())
                .map(Objective::parse)
                .distinct()
                .toList();
    }

    public boolean allows(double value) {
        return switch (relation) {
            case BELOW -> value < bound;
            case AT_MOST -> value <= bound;
            case EQUAL -> value == bound;
            case AT_LEAST -> value >= bound;
            case ABOVE -> value > bound;
        };
    }

    /** Whether the figure must stay above the bound. */
    public boolean isFloor() {
        return relation == Relation.AT_LEAST || relation == Relation.ABOVE;
    }

    /** The room between a value and the bound, in the figure's unit. Negative on the wrong side of it. */
    public double margin(double value) {
        double room = isFloor() ? value - bound : bound - value;
        return relation == Relation.EQUAL && room > 0 ? -room : room;
    }

    /** The same bound on another figure. */
    public Objective on(String other) {
        return new Objective(other, relation, bound);
    }

    /** The same bound on a stream's own figure. A source that it names already is one of that stream's groups. */
    public Objective within(String stream) {
        return on(StreamNames.of(figure, stream));
    }

    /** Reads back with {@link #parse}. */
    @JsonValue
    @Override
    public String toString() {
        return figure + " " + relation.signs.get(0) + " " + Numbers.exact(bound);
    }
}
