package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.report.Text;
import io.openmessaging.benchmark.result.Cost;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A named figure, in the words of the page. One that the page has no words for goes by its name. */
record Measure(String name, String unit) {
    static final String THIN_MARK = "*";
    static final String THIN_NOTE =
            THIN_MARK + " Too few samples: fewer than ten lie beyond this percentile. Run for longer.";

    private static final String BOUND_MARK = "\u2265 ";
    private static final String BOUND_NOTE =
            BOUND_MARK + "A lower bound: messages that failed, were never sent or never arrived reach this figure.";
    private static final Pattern STATISTIC =
            Pattern.compile("([^.@]+)\\.(rate|MiBps|minMs|avgMs|maxMs|p(\\d\\d)(\\d*)Ms)");
    private static final Map<String, String> PHRASES = Map.ofEntries(
            Map.entry("maxRate", "highest sustained rate"),
            Map.entry(Cost.MESSAGES_PER_CENT, "messages per cent"),
            Map.entry("broker.cpuNsPerMessage", "broker CPU per message"),
            Map.entry("generator.cpuNsPerMessage", "generator CPU per message"),
            Map.entry("broker.flushes", "broker flushes"),
            Map.entry("total.peakMiBps", "peak total throughput"),
            Map.entry("total.variationPercent", "variation of total throughput"),
            Map.entry("recovery.seconds", "time to recover"),
            Map.entry(Names.BACKLOG, "backlog"),
            Map.entry(Cost.PER_TIB, "cost per TiB"),
            Map.entry(Cost.PER_HOUR, "price"));
    private static final Map<String, String> LATENCIES = Map.of(
            Names.END_TO_END,
            "end-to-end latency",
            Names.SERVICE,
            "send-to-ack latency",
            Names.LATENESS,
            "lateness of sends",
            Names.END_TO_END_BY_TIMESTAMP,
            "end-to-end latency by timestamp",
            "firstByte",
            "first-byte latency",
            "firstFetch",
            "latency of first fetches",
            "repeatFetch",
            "latency of repeated fetches");

    /** What a histogram is called, such as "end-to-end latency". */
    static String latency(String histogram) {
        return LATENCIES.getOrDefault(histogram, histogram.matches("[a-z]+") ? histogram + " latency" : histogram);
    }

    /** Fit for the middle of a sentence, such as "p99 publish latency". */
    String phrase() {
        Matcher parts = STATISTIC.matcher(name);
        if (!parts.matches()) {
            return PHRASES.getOrDefault(name, name);
        }
        String stem = parts.group(1);
        return switch (parts.group(2)) {
            case "rate" -> stem + " rate";
            case "MiBps" -> stem + " throughput";
            case "minMs" -> "least " + latency(stem);
            case "avgMs" -> "mean " + latency(stem);
            case "maxMs" -> "maximum " + latency(stem);
            default ->
                "p" + parts.group(3) + (parts.group(4).isEmpty() ? "" : "." + parts.group(4)) + " " + latency(stem);
        };
    }

    String title() {
        String phrase = phrase();
        return phrase.matches("p\\d.*") || (phrase.equals(name) && !PHRASES.containsKey(name))
                ? phrase
                : Words.capitalised(phrase);
    }

    String heading() {
        return title() + bracketedUnit();
    }

    String bracketedUnit() {
        return unit.isEmpty() ? "" : " (" + unit + ")";
    }

    /** Such as "4.21 ms". */
    String amount(double value) {
        return (Text.number(value) + " " + unit).strip();
    }

    boolean isLatency() {
        return unit.equals("ms");
    }

    /** Whether this is a percentile of too few samples to be believed. */
    boolean isThin(Map<String, Double> summary) {
        return Figures.isThin(name, summary);
    }

    /** With a value, or a lower bound. */
    boolean isIn(Map<String, Double> summary) {
        return summary.containsKey(name) || summary.containsKey(Figures.atLeast(name));
    }

    Cell cell(Map<String, Double> summary) {
        Double least = summary.get(Figures.atLeast(name));
        if (least != null) {
            return Cell.number(BOUND_MARK + Text.number(least));
        }
        Cell cell = Cell.number(summary.get(name));
        return isThin(summary) ? Cell.number(cell.text() + THIN_MARK) : cell;
    }

    /** The footnotes that any cell refers to. */
    static Stream<Block> footnote(List<List<Cell>> rows) {
        return Stream.concat(
                noteIfAny(rows, text -> text.endsWith(THIN_MARK), THIN_NOTE),
                noteIfAny(rows, text -> text.startsWith(BOUND_MARK), BOUND_NOTE));
    }

    private static Stream<Block> noteIfAny(List<List<Cell>> rows, Predicate<String> isMarked, String note) {
        boolean marked = rows.stream()
                .flatMap(List::stream)
                .anyMatch(cell -> "number".equals(cell.style()) && isMarked.test(cell.text()));
        return marked ? Stream.of(Block.note(note)) : Stream.empty();
    }
}
