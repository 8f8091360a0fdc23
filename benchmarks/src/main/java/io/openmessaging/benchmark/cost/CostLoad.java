package io.openmessaging.benchmark.cost;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What every tool is asked to do. */
record CostLoad(Kind kind, int messageSize) {
    static final int PARTITIONS = 4;
    static final int FIXED_RATE = 50_000;
    static final int NOTHING_RATE = 2_000_000;

    static final CostLoad FIXED = new CostLoad(Kind.FIXED, 1024);
    static final CostLoad SMALL_PRODUCE = new CostLoad(Kind.PRODUCE, 100);

    /** Flat out in one direction, or both at {@link #FIXED_RATE}. */
    enum Kind {
        PRODUCE,
        CONSUME,
        FIXED
    }

    static List<CostLoad> all() {
        return Stream.concat(
                        Stream.of(Kind.PRODUCE, Kind.CONSUME)
                                .flatMap(kind -> Stream.of(100, 1024, 8192).map(size -> new CostLoad(kind, size))),
                        Stream.of(FIXED))
                .toList();
    }

    List<Tool> tools() {
        return kind == Kind.FIXED
                ? List.of(Tool.STANDARD, Tool.BARE, Tool.WIRE)
                : Stream.of(Tool.values())
                        .filter(tool -> tool != Tool.NOTHING || equals(SMALL_PRODUCE))
                        .filter(tool -> tool != Tool.BARE_VIEWS || kind == Kind.CONSUME)
                        .toList();
    }

    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT) + "-" + messageSize;
    }
}
