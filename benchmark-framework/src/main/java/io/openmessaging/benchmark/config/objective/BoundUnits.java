package io.openmessaging.benchmark.config.objective;

import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.text.Quantities;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a bound, bare or with a unit, into the unit of its figure. */
final class BoundUnits {
    private static final Pattern AMOUNT =
            Pattern.compile("([+-]?[\\d._,]+(?:[eE][+-]?\\d+)?[kKM]?(?![\\p{L}]))\\s*(.*)");
    private static final Pattern WITH_UNIT = Pattern.compile("([+-]?[\\d._,]+)(.*)");
    private static final Map<String, Long> NANOS = Map.of(
            "ns", 1L,
            "us", 1_000L,
            "\u00b5s", 1_000L,
            "ms", 1_000_000L,
            "s", 1_000_000_000L,
            "m", 60_000_000_000L,
            "min", 60_000_000_000L,
            "h", 3_600_000_000_000L);

    private BoundUnits() {}

    static double read(String text, String figure) {
        Matcher bare = AMOUNT.matcher(text);
        if (bare.matches() && bare.group(2).isEmpty()) {
            return Quantities.number(text).doubleValue();
        }
        String own = unitOf(figure);
        Matcher parts = bare.matches() && isCount(bare.group(2).strip(), own) ? bare : WITH_UNIT.matcher(text);
        String unit = parts.matches() ? parts.group(2).strip() : "";
        if (!unit.isEmpty() && (unit.equals(own) || isCount(unit, own))) {
            return Quantities.number(parts.group(1)).doubleValue();
        }
        Long from = NANOS.get(unit);
        Long to = NANOS.get(own);
        if (from != null && to != null) {
            return Quantities.number(parts.group(1))
                    .multiply(BigDecimal.valueOf(from))
                    .divide(BigDecimal.valueOf(to), MathContext.DECIMAL64)
                    .doubleValue();
        }
        // A small b may mean bits.
        if (own.equals("MiB/s") && unit.matches("\\p{L}*B/s")) {
            return (double) Quantities.bytes(text.substring(0, text.length() - "/s".length())) / Figures.MIB;
        }
        if (own.equals("B") && unit.matches("\\p{L}*B")) {
            return (double) Quantities.bytes(text);
        }
        // A misspelt figure has no unit, so the fault is then in the name.
        throw new IllegalArgumentException(FigureNames.refusal(figure)
                .orElse("'" + text + "' is no bound for " + figure + "; write a bare number"
                        + (own.isEmpty() ? "" : ", which is in " + own)));
    }

    private static boolean isCount(String unit, String own) {
        return own.matches("(msg|ops)(/s)?") && (unit.equals(own) || (unit.equals("/s") && own.endsWith(unit)));
    }

    /** Before a run, a driver's figure has only the unit that its name ends in. */
    private static String unitOf(String figure) {
        if (figure.startsWith(Objective.TOTALS)) {
            return "msg";
        }
        return Declarations.ENGINE
                .find(figure)
                .map(Metric::unit)
                .or(() -> Declarations.statistic(figure)
                        .map(statistic -> Statistic.DURATIONS.contains(statistic)
                                ? "ms"
                                : statistic == Statistic.THROUGHPUT ? "MiB/s" : ""))
                .orElse("");
    }
}
