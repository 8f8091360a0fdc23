package io.openmessaging.benchmark.testkit;

/** What a {@link MemoryDriver} does wrong. */
enum Flaw {
    NONE,
    LOSES,
    DUPLICATES,
    DAMAGES,
    KEEPS_THE_ARRAY,
    MIXES_TOPICS,
    REORDERS,
    REPEATS_OFFSETS,
    STAMPS_IN_SECONDS,
    IGNORES_PAUSE,
    DROPS_WHILE_PAUSED,
    NEVER_CATCHES_UP,
    HIDES_REFUSALS,
    HANGS_ON_REFUSALS,
    SENDS_WHEN_CLOSED,
    DELIVERS_WHEN_CLOSED,
    LEAKS_A_THREAD
}
