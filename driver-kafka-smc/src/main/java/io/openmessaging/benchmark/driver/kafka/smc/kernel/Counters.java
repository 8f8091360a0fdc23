package io.openmessaging.benchmark.driver.kafka.smc.kernel;

import java.util.Map;
import java.util.TreeMap;

/**
 * The kernel's totals for a network namespace, over all programs in it.
 *
 * @param smcrBytes sent and received; likewise {@code smcdBytes}
 * @param reasons how often each code was behind a fallback; the kernel keeps these in 16 bits, so they wrap
 */
public record Counters(long smcrBytes, long smcdBytes, long fallbacks, Map<Integer, Long> reasons) {
    /** What happened after the earlier reading. */
    public Counters since(Counters earlier) {
        Map<Integer, Long> added = new TreeMap<>();
        reasons.forEach((code, count) -> added.put(code, (count - earlier.reasons.getOrDefault(code, 0L)) & 0xffff));
        added.values().removeIf(count -> count == 0);
        return new Counters(
                smcrBytes - earlier.smcrBytes, smcdBytes - earlier.smcdBytes, fallbacks - earlier.fallbacks, added);
    }

    public long bytes(Mode mode) {
        return mode == Mode.SMC_R ? smcrBytes : mode == Mode.SMC_D ? smcdBytes : 0;
    }
}
