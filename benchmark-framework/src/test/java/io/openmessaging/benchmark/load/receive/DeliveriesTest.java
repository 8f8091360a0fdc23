package io.openmessaging.benchmark.load.receive;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.metrics.Receipt;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class DeliveriesTest {
    private static final int SEQUENCES = 12;

    @Property(tries = 100, seed = "7")
    void everyDeliveryIsInAReceiptOrCountedAsARepeat(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 40) int subscriptions) {
        Deliveries deliveries = new Deliveries();
        List<Receipt> receipts = new ArrayList<>();
        Random random = new Random(seed);
        Set<List<Integer>> truth = new HashSet<>();
        long delivered = 0;
        for (int i = 0; i < 300; i++) {
            int producer = random.nextInt(3);
            int subscription = random.nextInt(subscriptions);
            int first = random.nextInt(SEQUENCES - 2);
            int count = 1 + random.nextInt(2);
            deliveries.add(producer, subscription, random.nextInt(3) - 1, first, count, subscriptions);
            for (int sequence = first; sequence < first + count; sequence++) {
                truth.add(List.of(producer, subscription, sequence));
                delivered++;
            }
        }

        long repeats = deliveries.cut(receipts);

        List<List<Integer>> told = new ArrayList<>();
        for (Receipt receipt : receipts) {
            for (int sequence = 0; sequence < SEQUENCES; sequence++) {
                for (int subscription : receipt.sequences().contains(sequence) ? receipt.fates() : List.<Integer>of()) {
                    told.add(List.of(receipt.producer(), subscription, sequence));
                }
            }
        }
        assertThat(new HashSet<>(told)).isEqualTo(truth);
        assertThat(told.size() + repeats).isEqualTo(delivered);
    }

    @Test
    void subscriptionsThatReadOneMessageShareAReceiptThatSaysHowFarItsPartitionGot() {
        Deliveries deliveries = new Deliveries();
        List<Receipt> receipts = new ArrayList<>();
        for (int subscription = 0; subscription < 1000; subscription++) {
            deliveries.add(4, subscription, 2, 17, 1, 1000);
        }

        assertThat(deliveries.cut(receipts)).isZero();
        assertThat(receipts).singleElement().satisfies(receipt -> {
            assertThat(receipt.fates()).hasSize(1000);
            assertThat(receipt.partitions()).containsExactly(2);
            assertThat(receipt.reached()).isEqualTo(17);
        });
    }
}
