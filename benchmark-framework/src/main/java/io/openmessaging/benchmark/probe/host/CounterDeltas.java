package io.openmessaging.benchmark.probe.host;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Turns the kernel's running totals into what they rose by since the last look. */
final class CounterDeltas {
    private final Map<String, long[]> last = new HashMap<>();

    /** Empty at the first look, and when a total fell because it wrapped round or its device was replaced. */
    Optional<long[]> since(String key, long... totals) {
        long[] before = last.put(key, totals);
        if (before == null) {
            return Optional.empty();
        }
        long[] rises = new long[totals.length];
        for (int i = 0; i < totals.length; i++) {
            rises[i] = totals[i] - before[i];
            if (rises[i] < 0) {
                return Optional.empty();
            }
        }
        return Optional.of(rises);
    }
}
