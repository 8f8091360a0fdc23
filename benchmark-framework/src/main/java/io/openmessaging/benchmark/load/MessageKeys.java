package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.config.KeyDistributor;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** The keys of a run: as OMB's, 10,000 of ten characters, but the same on every worker and for every run of a seed. */
final class MessageKeys {
    private static final int COUNT = 10_000;
    private static final int RANDOM_BYTES = 7;

    private final KeyDistributor distributor;
    private final List<Optional<String>> pool = new ArrayList<>();

    MessageKeys(KeyDistributor distributor, long seed) {
        this.distributor = distributor;
        SplittableRandom random = new SplittableRandom(seed);
        byte[] bytes = new byte[RANDOM_BYTES];
        while (distributor != KeyDistributor.NO_KEY && pool.size() < COUNT) {
            random.nextBytes(bytes);
            pool.add(Optional.of(Base64.getUrlEncoder().withoutPadding().encodeToString(bytes)));
        }
    }

    /** Draws keys for one thread. */
    Supplier<Optional<String>> source(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int[] turn = {random.nextInt(COUNT)};
        return switch (distributor) {
            case NO_KEY -> Optional::empty;
            case KEY_ROUND_ROBIN ->
                () -> {
                    turn[0] = (turn[0] + 1) % COUNT;
                    return pool.get(turn[0]);
                };
            case RANDOM_NANO -> () -> pool.get(random.nextInt(COUNT));
        };
    }
}
