package io.openmessaging.benchmark.driver.kafka.wire;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.driver.kafka.wire.protocol.ProduceCalls;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.RecordWriter;
import io.openmessaging.benchmark.spi.OutgoingBatch;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.NetworkException;
import org.apache.kafka.common.errors.OutOfOrderSequenceException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PartitionQueueTest {
    private static final long SECOND = 1_000_000_000;
    private static final ProducerRules RULES = new ProducerRules(
            (short) -1, true, 5, 1000, 1000, 10_000, Duration.ZERO, 2, Duration.ofSeconds(100), 100, 1000);

    private final PartitionQueue queue = new PartitionQueue(0, RULES, new ProduceCalls.Identity(7, (short) 0));
    private final List<PendingBatch> unsettled = Stream.generate(() -> new PendingBatch(
                    RecordWriter.single(null, new OutgoingBatch.Message(new byte[1], List.of()), 1),
                    0,
                    0,
                    (partition, failure) -> {}))
            .limit(4)
            .toList();

    @BeforeEach
    void queueAllAndSettleTheFirst() {
        unsettled.forEach(queue::add);
        assertThat(sendAll(1, 0)).as("the first goes alone").containsExactly("0 as 0/0");
        assertThat(queue.answered(unsettled.get(0), null, 0)).isTrue();
        assertThat(sendAll(1, 0)).containsExactly("1 as 0/1", "2 as 0/2", "3 as 0/3");
    }

    @Test
    void afterADisconnectionBatchesGoAgainInOrderUnderTheirOldNumbers() {
        assertThat(queue.answered(unsettled.get(1), new NetworkException(), 0)).isFalse();
        assertThat(sendAll(2, SECOND)).as("while others are in flight").isEmpty();
        queue.answered(unsettled.get(2), new NetworkException(), 0);
        queue.answered(unsettled.get(3), new NetworkException(), 0);

        assertThat(sendAll(2, 1)).as("during the back-off").isEmpty();
        assertThat(sendAll(2, SECOND)).containsExactly("1 as 0/1");
        queue.answered(unsettled.get(1), null, SECOND);
        assertThat(sendAll(2, SECOND)).containsExactly("2 as 0/2");
    }

    @Test
    void aGapThatARetryWillFillKeepsTheEpoch() {
        queue.answered(unsettled.get(1), new NetworkException(), 0);
        queue.answered(unsettled.get(2), new OutOfOrderSequenceException("gap"), 0);
        queue.answered(unsettled.get(3), new OutOfOrderSequenceException("gap"), 0);

        assertThat(sendAll(1, SECOND)).containsExactly("1 as 0/1");
    }

    @Test
    void aGapThatARefusedBatchLeavesStartsANewEpoch() {
        assertThat(queue.answered(unsettled.get(1), new RecordTooLargeException(), 0))
                .isTrue();
        queue.answered(unsettled.get(2), new OutOfOrderSequenceException("gap"), 0);
        queue.answered(unsettled.get(3), new OutOfOrderSequenceException("gap"), 0);

        assertThat(sendAll(1, SECOND)).containsExactly("2 as 1/0");
        queue.answered(unsettled.get(2), null, SECOND);
        assertThat(sendAll(1, SECOND)).containsExactly("3 as 1/1");
    }

    @Test
    void aBatchFailsAfterItsRetriesOrItsDeliveryTimeoutButNeverInFlight() {
        assertThat(queue.expire(101 * SECOND)).isNull();
        IntStream.rangeClosed(1, 3).forEach(i -> queue.answered(unsettled.get(i), new NetworkException(), 0));
        sendAll(1, SECOND);
        assertThat(queue.answered(unsettled.get(1), new NetworkException(), SECOND))
                .isFalse();
        sendAll(1, 2 * SECOND);
        assertThat(queue.answered(unsettled.get(1), new NetworkException(), 2 * SECOND))
                .isTrue();

        assertThat(queue.expire(99 * SECOND)).isNull();
        assertThat(queue.expire(101 * SECOND)).isSameAs(unsettled.get(2));
    }

    /** Each as "index as epoch/sequence". */
    private List<String> sendAll(int leader, long nowNanos) {
        List<String> sent = new ArrayList<>();
        for (PendingBatch pending = queue.next(leader, nowNanos);
                pending != null;
                pending = queue.next(leader, nowNanos)) {
            queue.sent(pending, leader);
            ByteBuffer header = pending.batch.bytes();
            sent.add(unsettled.indexOf(pending) + " as " + header.getShort(51) + "/" + header.getInt(53));
        }
        return sent;
    }
}
