package io.openmessaging.benchmark.driver.kafka.version;

import java.util.Comparator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The releases that differ only in their patch, such as 3.9. */
public record KafkaSeries(int major, int minor) implements Comparable<KafkaSeries> {
    private static final Pattern START = Pattern.compile("(\\d{1,4})\\.(\\d{1,4})(?!\\d)");

    /** The last level of {@code metadata.version} that each series added. */
    private static final NavigableMap<Integer, KafkaSeries> BY_LEVEL = new TreeMap<>(Map.ofEntries(
            Map.entry(7, new KafkaSeries(3, 3)),
            Map.entry(8, new KafkaSeries(3, 4)),
            Map.entry(11, new KafkaSeries(3, 5)),
            Map.entry(14, new KafkaSeries(3, 6)),
            Map.entry(19, new KafkaSeries(3, 7)),
            Map.entry(20, new KafkaSeries(3, 8)),
            Map.entry(21, new KafkaSeries(3, 9)),
            Map.entry(25, new KafkaSeries(4, 0)),
            Map.entry(27, new KafkaSeries(4, 1)),
            Map.entry(29, new KafkaSeries(4, 2)),
            Map.entry(30, new KafkaSeries(4, 3)),
            Map.entry(33, new KafkaSeries(4, 4))));

    static final KafkaSeries NEWEST_KNOWN = BY_LEVEL.lastEntry().getValue();

    /** Of a text that starts with one, such as {@code 3.9.1} or {@code 2.8-IV1}. */
    public static Optional<KafkaSeries> of(String version) {
        Matcher start = START.matcher(version);
        return start.lookingAt()
                ? Optional.of(new KafkaSeries(Integer.parseInt(start.group(1)), Integer.parseInt(start.group(2))))
                : Optional.empty();
    }

    /** The first series that has this level of {@code metadata.version}. Empty when it is newer than all we know. */
    public static Optional<KafkaSeries> ofLevel(int level) {
        return Optional.ofNullable(BY_LEVEL.ceilingEntry(level)).map(Map.Entry::getValue);
    }

    @Override
    public int compareTo(KafkaSeries other) {
        return Comparator.comparingInt(KafkaSeries::major)
                .thenComparingInt(KafkaSeries::minor)
                .compare(this, other);
    }

    @Override
    public String toString() {
        return major + "." + minor;
    }
}
