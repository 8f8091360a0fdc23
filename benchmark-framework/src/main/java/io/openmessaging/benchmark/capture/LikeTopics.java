package io.openmessaging.benchmark.capture;

import io.openmessaging.benchmark.spi.capture.MessageSample;
import io.openmessaging.benchmark.spi.capture.SeenTopic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Topics that become one stream. The first, which is the busiest, gives what cannot be averaged. */
final class LikeTopics {
    /** With more, nobody reads the file. */
    static final int MAX_EXACT_STREAMS = 24;

    private static final double RATE_FACTOR = 2;
    private static final double SIZE_FACTOR = 1.5;

    private final List<Member> members;
    private final boolean loose;

    /** A topic with its messages a second. */
    record Member(SeenTopic topic, RateSeries rates, double rate) {
        Member(SeenTopic topic, RateSeries rates) {
            this(topic, rates, rates.mean());
        }

        MessageSample sample() {
            return topic.sample();
        }

        boolean isSampled() {
            return sample().messages() > 0;
        }

        boolean isKeyed() {
            return sample().keyedShare() >= 0.5;
        }
    }

    private LikeTopics(List<Member> members, boolean loose) {
        this.members = members;
        this.loose = loose;
    }

    /** The heaviest first. Where that leaves too many, the light ones are merged though they differ. */
    static List<LikeTopics> merge(List<Member> topics) {
        List<Member> busiestFirst = topics.stream()
                .sorted(Comparator.comparingDouble(Member::rate).reversed().thenComparing(one -> one.topic.name()))
                .toList();
        Map<List<?>, List<LikeTopics>> byShape = new LinkedHashMap<>();
        for (Member topic : busiestFirst) {
            List<LikeTopics> candidates = byShape.computeIfAbsent(shape(topic), none -> new ArrayList<>());
            candidates.stream()
                    .filter(stream -> resembles(stream.members.get(0), topic))
                    .findFirst()
                    .ifPresentOrElse(
                            stream -> stream.members.add(topic),
                            () -> candidates.add(new LikeTopics(new ArrayList<>(List.of(topic)), false)));
        }
        double rate = topics.stream().mapToDouble(Member::rate).sum();
        double bytes = 1
                + topics.stream()
                        .mapToDouble(one -> one.rate * one.sample().meanPayloadBytes())
                        .sum();
        Map<LikeTopics, Double> weights = new LinkedHashMap<>();
        byShape.values().stream()
                .flatMap(List::stream)
                .forEach(stream -> weights.put(
                        stream, stream.rate() * (1 / rate + stream.mean(MessageSample::meanPayloadBytes) / bytes)));
        List<LikeTopics> streams = weights.entrySet().stream()
                .sorted(Map.Entry.<LikeTopics, Double>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
        return Stream.concat(
                        streams.stream().limit(MAX_EXACT_STREAMS),
                        rest(streams.stream().skip(MAX_EXACT_STREAMS)))
                .toList();
    }

    /** Keeps apart only what would change the totals: what is stored, and how often it is read. */
    private static Stream<LikeTopics> rest(Stream<LikeTopics> light) {
        Map<List<?>, List<LikeTopics>> kinds = new LinkedHashMap<>();
        light.forEach(stream -> {
            Member first = stream.members.get(0);
            boolean shrinks = first.sample().meanStoredBytes() < first.sample().meanPayloadBytes();
            kinds.computeIfAbsent(
                            List.of(
                                    first.isSampled(),
                                    first.isKeyed(),
                                    shrinks,
                                    first.topic.groups().size()),
                            none -> new ArrayList<>())
                    .add(stream);
        });
        return kinds.values().stream()
                .map(kind -> new LikeTopics(
                        kind.stream().flatMap(stream -> stream.members.stream()).toList(), kind.size() > 1));
    }

    private static List<?> shape(Member one) {
        return List.of(
                one.topic.partitions(),
                one.topic.driver(),
                one.isSampled(),
                one.isKeyed(),
                Math.round(one.sample().meanHeaders()),
                one.topic.groups().values().stream().sorted().toList());
    }

    /** A message a second more or less, or a few bytes, make no difference. */
    private static boolean resembles(Member first, Member other) {
        return within(RATE_FACTOR, first.rate + 1, other.rate + 1)
                && within(
                        SIZE_FACTOR,
                        first.sample().meanPayloadBytes() + 16,
                        other.sample().meanPayloadBytes() + 16)
                && within(
                        SIZE_FACTOR,
                        first.sample().meanStoredBytes() + 16,
                        other.sample().meanStoredBytes() + 16);
    }

    private static boolean within(double factor, double one, double other) {
        return one <= factor * other && other <= factor * one;
    }

    Member first() {
        return members.get(0);
    }

    List<SeenTopic> topics() {
        return members.stream().map(Member::topic).toList();
    }

    /** Whether they differ in partitions, settings or load. */
    boolean isLoose() {
        return loose;
    }

    double rate() {
        return members.stream().mapToDouble(Member::rate).sum();
    }

    RateSeries rates() {
        return members.stream().map(Member::rates).reduce(RateSeries::plus).orElseThrow();
    }

    /** Over all their messages. */
    double mean(ToDoubleFunction<MessageSample> figure) {
        return members.stream()
                        .mapToDouble(one -> one.rate * figure.applyAsDouble(one.sample()))
                        .sum()
                / rate();
    }

    /** Payload sizes with their shares, which keep the mean size. A payload has at least one byte. */
    SortedMap<Long, Double> sizes() {
        Map<Integer, double[]> messagesAndBytes = new HashMap<>();
        for (Member one : members) {
            double rate = one.rate * (1 - one.sample().tombstoneShare());
            one.sample().sizes().forEach((index, size) -> {
                double[] sums = messagesAndBytes.computeIfAbsent(index, none -> new double[2]);
                sums[0] += rate * size.share();
                sums[1] += rate * size.share() * size.meanBytes();
            });
        }
        double all =
                messagesAndBytes.values().stream().mapToDouble(sums -> sums[0]).sum();
        SortedMap<Long, Double> sizes = new TreeMap<>();
        messagesAndBytes
                .values()
                .forEach(sums -> sizes.merge(Math.max(1, Math.round(sums[1] / sums[0])), sums[0] / all, Double::sum));
        return sizes;
    }
}
