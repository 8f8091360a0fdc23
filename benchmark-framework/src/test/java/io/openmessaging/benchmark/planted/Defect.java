package io.openmessaging.benchmark.planted;

import java.util.SplittableRandom;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;

/** The ways to make a planted system worse. None makes any message's fate better, whatever was planted before. */
public enum Defect {
    LATENCY,
    STALL,
    CAPACITY,
    SLOW_READS,
    HANG,
    LOSS,
    DUPLICATES,
    REFUSALS,
    TIMEOUTS,
    QUOTA;

    /** Draws its size and moment for a load of this rate and length. Each defect is for planting once. */
    public void plant(PlantedSystem system, SplittableRandom random, double rate, double seconds) {
        switch (this) {
            case LATENCY -> {
                LongUnaryOperator before = system.latencyNanos;
                LongPredicate slowed = random.nextBoolean() ? number -> true : some(random);
                long nanos = (long) logUniform(random, 1e6, 1.5e9);
                system.latencyNanos = number -> before.applyAsLong(number) + (slowed.test(number) ? nanos : 0);
            }
            case STALL -> {
                system.stallFromSeconds = random.nextDouble(seconds);
                system.stallUntilSeconds = system.stallFromSeconds + logUniform(random, 0.02, 8);
            }
            case CAPACITY -> {
                double capacity = Math.min(system.capacity.applyAsDouble(0), rate * random.nextDouble(0.3, 1.2));
                system.capacity = second -> capacity;
            }
            case SLOW_READS -> system.readRate = Math.min(system.readRate, rate * random.nextDouble(0.2, 1.2));
            case HANG -> system.consumerHangsAtSeconds = random.nextDouble(seconds);
            case LOSS -> system.loses = some(random);
            case DUPLICATES -> {
                system.duplicates = random.nextBoolean() ? number -> true : some(random);
                system.copyDelayNanos = random.nextBoolean() ? 0 : random.nextLong(1_500_000_000);
            }
            case REFUSALS -> system.rejects = some(random);
            case TIMEOUTS -> system.timesOut = some(random);
            case QUOTA -> system.refusesAbove = rate * random.nextDouble(0.3, 1.1);
        }
    }

    /** From one message in a thousand to half of them. */
    private static LongPredicate some(SplittableRandom random) {
        long seed = random.nextLong();
        double share = logUniform(random, 0.001, 0.5);
        return number -> new SplittableRandom(seed + number).nextDouble() < share;
    }

    public static double logUniform(SplittableRandom random, double least, double most) {
        return Math.exp(random.nextDouble(Math.log(least), Math.log(most)));
    }
}
