package io.openmessaging.benchmark.spi;

import java.time.Duration;

/** Stretches the limits on set-up and clean-up for a very slow host, such as an emulated one. Measured times never change. */
public final class Timeouts {
    /** The environment variable with the factor. */
    public static final String VARIABLE = "BENCHMARK_TIMEOUT_FACTOR";

    private Timeouts() {}

    /** 1 when the variable is unset, or unusable; the launcher refuses such a value. */
    public static int factor() {
        String value = System.getenv().getOrDefault(VARIABLE, "");
        return value.matches("[1-9]\\d{0,2}") ? Integer.parseInt(value) : 1;
    }

    public static Duration scaled(Duration limit) {
        return limit.multipliedBy(factor());
    }

    /** Looks at once, and again after each pause. Returns false if the limit passes first. */
    public static boolean pollUntil(Duration limit, long pauseMillis, Condition condition) throws InterruptedException {
        for (long began = System.nanoTime(); !condition.holds(); Thread.sleep(pauseMillis)) {
            if (System.nanoTime() - began >= limit.toNanos()) {
                return false;
            }
        }
        return true;
    }

    /** What {@link #pollUntil} waits for. */
    public interface Condition {
        boolean holds() throws InterruptedException;
    }
}
