package io.openmessaging.benchmark.capture;

import io.openmessaging.benchmark.config.MessagingKeys;
import io.openmessaging.benchmark.config.StreamKeys;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.capture.TrafficWatch;
import io.openmessaging.benchmark.text.Numbers;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A workload that imitates what a watch saw.
 *
 * @param text the file
 * @param gaps what could not be seen, each with its fix; the file has them too
 * @param cutShort an interrupt ended the watch before its time
 */
public record CapturedWorkload(String text, String summary, List<String> gaps, boolean cutShort) {
    /** Watches for so long, or until an interrupt. Throws a {@link BenchmarkException} when nothing was written. */
    public static CapturedWorkload of(TrafficWatch watch, Duration duration, Clock clock) throws InterruptedException {
        PositionLog log = PositionLog.record(watch, duration, clock);
        List<String> gaps = new ArrayList<>();
        List<LikeTopics.Member> topics = watch.describe(gaps::add).stream()
                .map(topic ->
                        new LikeTopics.Member(topic, log.rates(topic.name()).times(topic.messagesPerPosition())))
                .filter(topic -> topic.rate() > 0)
                .toList();
        Duration watched = Duration.ofSeconds(Math.max(1, Math.round(log.seconds())));
        List<String> idle = log.idleTopics();
        if (topics.isEmpty()) {
            throw new BenchmarkException(String.join("\n", gaps) + (gaps.isEmpty() ? "" : "\n")
                    + "no message was written to " + (idle.isEmpty() ? "the topics" : Text.list(idle)) + " in "
                    + Quantities.format(watched)
                    + ", so there is no workload; capture at a busier time, or with a longer --duration");
        }
        List<LikeTopics> streams = LikeTopics.merge(topics);
        String summary = Text.count(topics.size(), "topic") + " in " + Text.count(streams.size(), "stream") + ", at "
                + Numbers.number(streams.stream().mapToDouble(LikeTopics::rate).sum()) + " msg/s over "
                + Quantities.format(watched);
        CommentedYaml yaml = new CommentedYaml();
        yaml.comment(
                0, "Captured at " + Instant.ofEpochSecond(clock.epochNanos() / 1_000_000_000) + ": " + summary + ".");
        yaml.comment(
                0,
                "A replay makes its own topics and groups, and sends generated data. Check each line marked as a guess.");
        yaml.comment(
                0, "The consumers' work cannot be seen, so the guess is none: give each group its processingTime.");
        yaml.comment(
                0,
                "A search asks only that the traffic keeps up. To bound its delay, add objectives: [endToEnd.p99Ms < 500].");
        if (!idle.isEmpty()) {
            yaml.comment(0, "Left out, with no messages in that time: " + Text.list(idle) + ".");
        }
        gaps.forEach(gap -> yaml.comment(0, gap));
        yaml.entry(
                0,
                MessagingKeys.SCALE.name(),
                1,
                "2 is twice this traffic, and search finds the most that a cluster carries");
        Duration test = Duration.ofMinutes(Math.max(1, watched.plusSeconds(30).toMinutes()));
        yaml.entry(0, MessagingKeys.TEST_DURATION.name(), Quantities.format(test), "");
        yaml.entry(0, MessagingKeys.ARRIVALS.name(), "poisson", "guess");
        if (!watch.sharedKeys().equals(Settings.EMPTY)) {
            yaml.entry(0, StreamKeys.DRIVER, watch.sharedKeys().asMap(), "");
        }
        yaml.section(0, StreamKeys.STREAMS);
        Set<String> names = new HashSet<>();
        for (LikeTopics stream : streams) {
            if (!names.isEmpty()) {
                yaml.blank();
            }
            new StreamText(yaml, stream, watch, test)
                    .write(StreamText.nameFor(
                            stream.isLoose() ? "others" : stream.first().topic().name(), names));
        }
        return new CapturedWorkload(yaml.toString(), summary, gaps, log.cutShort());
    }
}
