package io.openmessaging.benchmark.load.payload;

import io.openmessaging.benchmark.config.value.KeyDistributor;
import io.openmessaging.benchmark.load.SendSettings;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The keys of a run: by default as OMB's, of ten characters, but the same on every worker and for every run of a seed. */
public final class MessageKeys {
    private static final int RANDOM_BYTES = 7;
    private static final String CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    private static final RandomContent TEXT = RandomContent.text(CHARACTERS);
    /** So many characters can number more keys than a run may have. */
    private static final int NUMBERING = 4;

    private final KeyDistributor distributor;
    private final List<Optional<String>> pool = new ArrayList<>();
    private final WeightedDraw byRank;

    public MessageKeys(SendSettings traffic) {
        distributor = traffic.keys();
        SplittableRandom random = new SplittableRandom(traffic.seed());
        byte[] bytes = new byte[RANDOM_BYTES];
        while (distributor != KeyDistributor.NO_KEY
                && pool.size() < traffic.variety().keyCount()) {
            random.nextBytes(bytes);
            int size = traffic.variety().keySize();
            pool.add(Optional.of(
                    size == 0
                            ? Base64.getUrlEncoder().withoutPadding().encodeToString(bytes)
                            : numbered(pool.size(), size, random)));
        }
        byRank = new WeightedDraw(IntStream.rangeClosed(1, pool.size())
                .mapToDouble(rank -> Math.pow(rank, -traffic.variety().keySkew()))
                .toArray());
    }

    /** Short random keys would collide, so each starts with its number, scrambled by an odd factor. */
    private static String numbered(int number, int size, SplittableRandom random) {
        byte[] key = TEXT.write(new byte[size], random);
        int rest = number * 0x9E3779B1;
        for (int at = 0; at < Math.min(size, NUMBERING); at++, rest >>>= 6) {
            key[at] = (byte) CHARACTERS.charAt(rest & 63);
        }
        return new String(key, StandardCharsets.US_ASCII);
    }

    public List<String> all() {
        return pool.stream().map(Optional::orElseThrow).toList();
    }

    /** Draws keys for one thread. */
    public Supplier<Optional<String>> source(long seed) {
        IntSupplier indexes = indexes(seed);
        return pool.isEmpty() ? Optional::empty : () -> pool.get(indexes.getAsInt());
    }

    /** Draws places in {@link #all} for one thread. */
    public IntSupplier indexes(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int[] turn = {random.nextInt(Math.max(1, pool.size()))};
        return switch (distributor) {
            case NO_KEY -> () -> -1;
            case KEY_ROUND_ROBIN ->
                () -> {
                    turn[0] = (turn[0] + 1) % pool.size();
                    return turn[0];
                };
            case RANDOM_NANO -> () -> random.nextInt(pool.size());
            case ZIPF -> () -> byRank.next(random);
        };
    }
}
