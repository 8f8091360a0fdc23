package io.openmessaging.benchmark.capture;

import io.openmessaging.benchmark.config.Arrivals;
import io.openmessaging.benchmark.config.MessagingKeys;
import io.openmessaging.benchmark.config.Variety;
import io.openmessaging.benchmark.load.SendSettings;
import io.openmessaging.benchmark.load.payload.MessageKeys;
import io.openmessaging.benchmark.load.payload.Payloads;
import io.openmessaging.benchmark.load.payload.Stamp;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.capture.Imitation.TrialMessage;
import java.nio.ByteBuffer;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/**
 * The random share of a generated payload at which a replay stores as many bytes as the real traffic did.
 *
 * @param storedFactor the replay's stored bytes over the real ones: far from 1 where no share fits
 */
record PayloadFit(double randomShare, double storedFactor) {
    private static final int STEPS = 10;
    private static final long SEED = 1;

    /** Tries shares on messages as the stream's keys will make them, with their stamps, keys and headers. */
    static PayloadFit of(Settings stream, ToDoubleFunction<Supplier<TrialMessage>> storedBytes, double realBytes) {
        double low = 0;
        double high = 1;
        for (int step = 0; step < STEPS; step++) {
            double middle = (low + high) / 2;
            if (stored(stream, middle, storedBytes) < realBytes) {
                low = middle;
            } else {
                high = middle;
            }
        }
        double share = low == 0 ? 0 : high;
        return new PayloadFit(share, stored(stream, share, storedBytes) / realBytes);
    }

    /** Corrected for the sizes that a short trial happens to draw. */
    private static double stored(
            Settings stream, double randomShare, ToDoubleFunction<Supplier<TrialMessage>> storedBytes) {
        Supplier<TrialMessage> messages = messages(stream, randomShare);
        IntSummaryStatistics drawn = new IntSummaryStatistics();
        double stored = storedBytes.applyAsDouble(() -> {
            TrialMessage message = messages.get();
            drawn.accept(message.payload().remaining());
            return message;
        });
        Variety variety = Variety.of(stream);
        return variety.sizes().isEmpty() || drawn.getSum() == 0
                ? stored
                : stored * variety.meanSize() * (1 - variety.tombstoneRatio()) / drawn.getAverage();
    }

    private static Supplier<TrialMessage> messages(Settings stream, double randomShare) {
        Variety variety = Variety.of(stream);
        int size = Math.toIntExact(stream.find(MessagingKeys.MESSAGE_SIZE).orElse(0L));
        int smallest =
                variety.sizes().stream().mapToInt(Variety.Size::bytes).min().orElse(size);
        SendSettings traffic = new SendSettings(
                List.of(),
                size,
                randomShare,
                1,
                SEED,
                smallest < Stamp.SIZE ? null : SEED,
                stream.get(MessagingKeys.KEY_DISTRIBUTOR),
                0,
                1,
                variety,
                1,
                null,
                Map.of(),
                false,
                Arrivals.EVEN);
        Payloads.Source payloads = new Payloads(traffic).new Source(SEED);
        Supplier<Optional<String>> keys = new MessageKeys(traffic).source(SEED);
        double gapNanos =
                1e9 / stream.number(MessagingKeys.PRODUCER_RATE.name()).orElseThrow();
        SplittableRandom random = new SplittableRandom(SEED);
        AtomicLong sent = new AtomicLong();
        return () -> {
            long sequence = sent.getAndIncrement();
            byte[] payload =
                    payloads.next(0, sequence, (long) (((double) sequence + random.nextDouble()) * gapNanos), false);
            return new TrialMessage(
                    keys.get(), ByteBuffer.wrap(payload), Objects.requireNonNullElse(payloads.headers(), List.of()));
        };
    }
}
