package io.openmessaging.benchmark.load.payload;

import java.util.SplittableRandom;

/** Makes payloads of any size. Immutable. */
sealed interface GeneratedContent permits RandomContent, JsonContent {
    /** How many of a payload's first bytes it writes. */
    int length(int size);

    /** Leaves the rest of the payload as it is, and returns the payload. */
    byte[] write(byte[] payload, SplittableRandom random);
}
