package io.openmessaging.benchmark.cost;

import java.util.List;
import java.util.Set;

/** One load that every tool is given. Unless its traits say otherwise: flat out, plain text, in batches of 1 MiB. */
record CostCase(String name, Direction direction, int size, Set<Trait> traits) {
    static final List<CostCase> ALL = List.of(
            of("produce-100", Direction.PRODUCE, 100),
            of("produce-1k", Direction.PRODUCE, 1024),
            of("produce-8k", Direction.PRODUCE, 8192),
            of("consume-100", Direction.CONSUME, 100),
            of("consume-1k", Direction.CONSUME, 1024),
            of("consume-8k", Direction.CONSUME, 8192),
            of("produce-small-batches", Direction.PRODUCE, 1024, Trait.SMALL_BATCHES),
            of("consume-small-batches", Direction.CONSUME, 1024, Trait.SMALL_BATCHES),
            of("produce-lz4", Direction.PRODUCE, 1024, Trait.LZ4),
            of("consume-lz4", Direction.CONSUME, 1024, Trait.LZ4),
            of("produce-keys", Direction.PRODUCE, 1024, Trait.KEYS),
            of("produce-tls", Direction.PRODUCE, 1024, Trait.TLS),
            of("consume-tls", Direction.CONSUME, 1024, Trait.TLS),
            of("fixed-rate", Direction.BOTH_AT_FIXED_RATE, 1024));

    enum Direction {
        PRODUCE,
        CONSUME,
        BOTH_AT_FIXED_RATE
    }

    enum Trait {
        SMALL_BATCHES,
        LZ4,
        KEYS,
        TLS
    }

    private static CostCase of(String name, Direction direction, int size, Trait... traits) {
        return new CostCase(name, direction, size, Set.of(traits));
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    int rate() {
        return direction == Direction.BOTH_AT_FIXED_RATE ? 50_000 : 0;
    }

    int batchBytes() {
        return has(Trait.SMALL_BATCHES) ? 16 << 10 : 1 << 20;
    }

    /** Flat out, long enough for the slowest tool to fill a batch. */
    int lingerMillis() {
        return rate() > 0 ? 1 : 50;
    }

    /** For how long a tool sends in a turn, or what all consumers will read is written. */
    int turnMillis() {
        return direction == Direction.CONSUME && (size < 1024 || has(Trait.TLS)) ? 200 : 400;
    }
}
