package io.openmessaging.benchmark.capture;

import static io.openmessaging.benchmark.config.MessagingKeys.BURSTS;
import static io.openmessaging.benchmark.config.MessagingKeys.GROUPS;
import static io.openmessaging.benchmark.config.MessagingKeys.HEADER_SIZES;
import static io.openmessaging.benchmark.config.MessagingKeys.KEY_COUNT;
import static io.openmessaging.benchmark.config.MessagingKeys.KEY_DISTRIBUTOR;
import static io.openmessaging.benchmark.config.MessagingKeys.KEY_SIZE;
import static io.openmessaging.benchmark.config.MessagingKeys.KEY_SKEW;
import static io.openmessaging.benchmark.config.MessagingKeys.MESSAGE_SIZE;
import static io.openmessaging.benchmark.config.MessagingKeys.MESSAGE_SIZE_DISTRIBUTION;
import static io.openmessaging.benchmark.config.MessagingKeys.PARTITIONS_PER_TOPIC;
import static io.openmessaging.benchmark.config.MessagingKeys.PRODUCERS_PER_TOPIC;
import static io.openmessaging.benchmark.config.MessagingKeys.PRODUCER_RATE;
import static io.openmessaging.benchmark.config.MessagingKeys.RANDOM_BYTES_RATIO;
import static io.openmessaging.benchmark.config.MessagingKeys.SUBSCRIPTIONS_PER_TOPIC;
import static io.openmessaging.benchmark.config.MessagingKeys.TOMBSTONE_RATIO;
import static io.openmessaging.benchmark.config.MessagingKeys.TOPICS;

import io.openmessaging.benchmark.config.ConsumerGroup;
import io.openmessaging.benchmark.config.StreamKeys;
import io.openmessaging.benchmark.config.value.Bursts;
import io.openmessaging.benchmark.config.value.KeyDistributor;
import io.openmessaging.benchmark.load.payload.Stamp;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.capture.Imitation;
import io.openmessaging.benchmark.spi.capture.MessageSample;
import io.openmessaging.benchmark.spi.capture.SeenTopic;
import io.openmessaging.benchmark.spi.capture.TrafficWatch;
import io.openmessaging.benchmark.text.Numbers;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;

/** Writes the keys of one stream. */
final class StreamText {
    private static final long GUESSED_BYTES = 1024;
    private static final double LEAST_RATE = 0.001;
    private static final int KEY_CHARACTERS = 64;
    private static final double MOST_PADDING = 1.02;
    private static final double TOLERANCE = 0.1;

    /** A run holds each stream's keys in memory. */
    private static final long MAX_KEYS = 100_000;

    private final CommentedYaml yaml;
    private final LikeTopics stream;
    private final Duration test;
    private final Settings shared;
    private final RateSeries rates;
    private final Imitation imitation;
    private final Map<String, Object> written = new LinkedHashMap<>();

    StreamText(CommentedYaml yaml, LikeTopics stream, TrafficWatch watch, Duration test) {
        this.test = test;
        shared = watch.sharedKeys();
        this.yaml = yaml;
        this.stream = stream;
        rates = stream.rates();
        imitation = watch.imitate(
                stream.topics(), rates.times(1.0 / stream.topics().size()).rates());
    }

    /** A name that a workload takes and {@code --set} can reach, which is added to those taken. */
    static String nameFor(String original, Set<String> taken) {
        String stem = original.replaceAll("[^A-Za-z0-9_]+", "-")
                .replaceAll("^[-_]+|-$", "")
                // Figures keep topic-N for partitions.
                .replaceFirst("^topic(-|$)", "topic_");
        stem = stem.isEmpty() ? "unnamed" : stem.substring(0, Math.min(stem.length(), 40));
        String name = stem;
        for (int n = 2; !taken.add(name.toLowerCase(Locale.ROOT)); n++) {
            name = stem + "-" + n;
        }
        return name;
    }

    void write(String name) {
        yaml.comment(1, origin());
        yaml.section(1, name);
        topics();
        rate();
        sizes();
        if (stream.first().isKeyed()) {
            keys();
        }
        headers();
        imitation.storedBytes().ifPresent(this::compressibility);
        driver();
        groups();
    }

    private String origin() {
        SeenTopic first = stream.first().topic();
        String text = Text.list(stream.topics().stream().map(SeenTopic::name).toList())
                + (stream.isLoose() ? " (light topics that differ; the settings are those of the first)" : "");
        if (stream.first().isSampled()) {
            text += ": " + Numbers.number(stream.rate() * stream.mean(MessageSample::meanPayloadBytes) / 1024)
                    + " KiB/s of payload, stored as "
                    + Numbers.number(stream.rate() * stream.mean(MessageSample::meanStoredBytes) / 1024) + " KiB/s";
        }
        return first.busiestShare() > 0.1 + 1.5 / first.partitions()
                        && first.sample().messages() >= 100
                ? text + ". One partition of " + first.name() + " took " + Math.round(100 * first.busiestShare())
                        + "% of its messages; a replay is only as uneven as its keys make it."
                : text;
    }

    private void topics() {
        if (stream.topics().size() > 1) {
            put(TOPICS.name(), stream.topics().size(), "");
        }
        put(
                PARTITIONS_PER_TOPIC.name(),
                Math.round(stream.topics().stream()
                        .mapToInt(SeenTopic::partitions)
                        .average()
                        .orElseThrow()),
                "");
        put(PRODUCERS_PER_TOPIC.name(), imitation.producers(), "guess");
    }

    private void rate() {
        put(PRODUCER_RATE.name(), Math.max(LEAST_RATE, stream.rate()), "");
        rates.bursts().ifPresent(bursts -> {
            // A test of whole cycles sends the mean rate.
            long every = LongStream.rangeClosed(
                            2, Math.min(test.toSeconds(), Duration.ofDays(1).toSeconds()))
                    .filter(period -> test.toSeconds() % period == 0)
                    .boxed()
                    .min(Comparator.comparingDouble(
                            period -> Math.abs(Math.log((double) period / bursts.everySeconds()))))
                    .orElseThrow();
            long length = Math.round(bursts.forSeconds() * (double) every / bursts.everySeconds());
            Map<String, Object> shape = new LinkedHashMap<>();
            shape.put(Bursts.EVERY.name(), Quantities.format(Duration.ofSeconds(every)));
            shape.put(
                    Bursts.FOR.name(), Quantities.format(Duration.ofSeconds(Math.max(1, Math.min(every - 1, length)))));
            shape.put(Bursts.TIMES.name(), bursts.times());
            put(
                    BURSTS.name(),
                    shape,
                    bursts.seen() == 1
                            ? "guess: only one was seen"
                            : bursts.seen() + " were seen, " + Math.round(bursts.everySeconds()) + " s apart");
        });
    }

    private void sizes() {
        SortedMap<Long, Double> sizes = withRoomForStamps(stream.sizes());
        if (sizes.isEmpty()) {
            put(MESSAGE_SIZE.name(), GUESSED_BYTES, "guess: no payload could be read");
        } else if (sizes.size() == 1) {
            put(MESSAGE_SIZE.name(), sizes.firstKey(), "");
        } else {
            Map<String, Double> percents = new LinkedHashMap<>();
            sizes.forEach((size, share) -> percents.put(size.toString(), 100 * share));
            put(MESSAGE_SIZE_DISTRIBUTION.name(), percents, "");
        }
    }

    /** One size that is too small for a stamp costs the whole stream its latency and its delivery check. */
    private static SortedMap<Long, Double> withRoomForStamps(SortedMap<Long, Double> sizes) {
        SortedMap<Long, Double> padded = new TreeMap<>();
        sizes.forEach((size, share) -> padded.merge(Math.max(Stamp.SIZE, size), share, Double::sum));
        return meanOf(padded) <= MOST_PADDING * meanOf(sizes) ? padded : sizes;
    }

    private static double meanOf(Map<Long, Double> sizes) {
        return sizes.entrySet().stream()
                .mapToDouble(size -> (double) size.getKey() * size.getValue())
                .sum();
    }

    private void keys() {
        MessageSample sample = stream.first().sample();
        long[] repeats = sample.keyRepeats();
        KeyShape shape = KeyShape.fit(repeats);
        long size = Math.max(1, Math.round(stream.mean(MessageSample::meanKeyBytes)));
        long count = Math.round(
                Math.min((double) shape.count() / sample.keyCoverage(), Math.pow(KEY_CHARACTERS, (double) size)));
        put(KEY_DISTRIBUTOR.name(), shape.skew() == 0 ? KeyDistributor.RANDOM_NANO : KeyDistributor.ZIPF, "");
        put(
                KEY_COUNT.name(),
                Math.min(MAX_KEYS, count),
                "guess: " + Numbers.count(repeats.length) + " were seen in "
                        + Numbers.count(Arrays.stream(repeats).sum()) + " messages"
                        + (count > MAX_KEYS ? "; there may be far more" : ""));
        if (shape.skew() > 0) {
            put(KEY_SKEW.name(), shape.skew(), "");
        }
        put(KEY_SIZE.name(), size, "");
        double tombstones = stream.mean(MessageSample::tombstoneShare);
        if (tombstones > 0) {
            put(TOMBSTONE_RATIO.name(), Math.min(0.99, tombstones), "");
        }
    }

    /** Their names may be as private as their values, so these are made up. */
    private void headers() {
        double bytes = stream.mean(MessageSample::meanHeaderBytes);
        if (bytes >= 1) {
            long count = Math.max(1, Math.min(16, Math.round(stream.mean(MessageSample::meanHeaders))));
            Map<String, Long> sizes = new LinkedHashMap<>();
            for (int i = 1; i <= count; i++) {
                String name = "h" + i;
                sizes.put(name, Math.max(1, Math.round(bytes / (double) count) - name.length()));
            }
            put(HEADER_SIZES.name(), sizes, "");
        }
    }

    private void compressibility(ToDoubleFunction<Supplier<Imitation.TrialMessage>> storedBytes) {
        PayloadFit fit = PayloadFit.of(new Settings(written), storedBytes, stream.mean(MessageSample::meanStoredBytes));
        put(
                RANDOM_BYTES_RATIO.name(),
                fit.randomShare(),
                Math.abs(fit.storedFactor() - 1) <= TOLERANCE
                        ? "compresses as the real payloads do"
                        : "the nearest there is: compressed, a replay takes " + Numbers.number(fit.storedFactor())
                                + " times the real bytes");
    }

    private void driver() {
        Map<String, Object> keys = new LinkedHashMap<>(imitation.driver().asMap());
        keys.entrySet().removeAll(shared.asMap().entrySet());
        if (!keys.isEmpty()) {
            yaml.section(2, StreamKeys.DRIVER);
            keys.forEach((key, value) ->
                    yaml.entry(3, key, value, imitation.remarks().getOrDefault(key, "")));
        }
    }

    private void groups() {
        Map<String, Integer> groups = stream.first().topic().groups();
        if (groups.isEmpty()) {
            put(SUBSCRIPTIONS_PER_TOPIC.name(), 0, "no group was seen reading it");
        } else {
            yaml.section(2, GROUPS.name());
            Set<String> taken = new HashSet<>();
            groups.forEach((name, members) -> yaml.entry(
                    3,
                    nameFor(name, taken),
                    Map.of(ConsumerGroup.CONSUMERS.name(), Math.max(1, members)),
                    members == 0 ? "guess: it reads, but shows no members" : ""));
        }
    }

    private void put(String key, Object value, String remark) {
        written.put(key, value);
        yaml.entry(2, key, value, remark);
    }
}
