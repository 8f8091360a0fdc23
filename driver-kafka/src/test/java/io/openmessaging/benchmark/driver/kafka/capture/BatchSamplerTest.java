package io.openmessaging.benchmark.driver.kafka.capture;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.apache.kafka.common.Uuid;
import org.junit.jupiter.api.Test;

class BatchSamplerTest {
    @Property(tries = 200, seed = "1")
    void spotsLieInWhatWasWrittenAndTakeEqualPartsWithoutOverlap(
            @ForAll @Size(min = 1, max = 20) List<@IntRange(max = 5000) Integer> written,
            @ForAll @IntRange(min = 1, max = 64) int count,
            @ForAll @IntRange(min = 1, max = 3000) int offsets) {
        WatchedTopic topic = new WatchedTopic("t", Uuid.ZERO_UUID, written.size(), 1);
        topic.advance(written.stream().mapToLong(none -> 70).toArray());
        topic.advance(written.stream().mapToLong(more -> 70 + more).toArray());
        Assume.that(topic.written() > 0);

        List<BatchSampler.Spot> spots = BatchSampler.spots(topic, count, offsets, 10_000);

        assertThat(spots.stream().mapToLong(spot -> spot.to() - spot.from()).sum())
                .isEqualTo(Math.min(topic.written(), (long) count * offsets));
        long[] reached = topic.first.clone();
        for (BatchSampler.Spot spot : spots) {
            assertThat(spot.from())
                    .isGreaterThanOrEqualTo(reached[spot.partition()])
                    .isLessThan(spot.to());
            assertThat(spot.to()).isLessThanOrEqualTo(topic.last[spot.partition()]);
            reached[spot.partition()] = spot.to();
        }
    }

    @Test
    void aReadingThatLacksAPartitionIsPassedOverAndOneThatNeverAnsweredIsNotFollowed() {
        WatchedTopic topic = new WatchedTopic("t", Uuid.ZERO_UUID, 3, 1);

        assertThat(topic.advance(new long[] {10, 20, WatchedTopic.UNKNOWN})).hasValue(0);
        assertThat(topic.advance(new long[] {15, WatchedTopic.UNKNOWN, 900})).isEmpty();
        assertThat(topic.advance(new long[] {16, 22, 901})).hasValue(8);
        assertThat(topic.unfollowed()).isOne();
    }
}
