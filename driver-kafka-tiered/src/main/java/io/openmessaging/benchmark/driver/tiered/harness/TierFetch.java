package io.openmessaging.benchmark.driver.tiered.harness;

import io.openmessaging.benchmark.driver.tiered.store.ObjectStore;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.operation.Operation;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Each iteration builds a segment, uploads it, and fetches a range from a random index position. */
public final class TierFetch implements StoreOperationType {
    @Override
    public String name() {
        return "tier-fetch";
    }

    @Override
    public List<Key> keys() {
        return SegmentSizes.KEYS;
    }

    @Override
    public List<String> latencies() {
        return List.of("upload", "fetch", "firstByte");
    }

    @Override
    public List<Problem> validate(Settings workload) {
        return SegmentSizes.validate(workload);
    }

    @Override
    public String estimate(Settings workload, int workers) {
        return StoreTraffic.ofWarmUp(workload, workers)
                .describeWith(new StoreTraffic(SegmentSizes.of(workload), 1, 1, 2), workload);
    }

    @Override
    public long storedBytes(Settings workload) {
        return (StoreTraffic.lanes(workload) + 1)
                * SegmentSizes.of(workload).shape().logBytes();
    }

    @Override
    public List<Check> checkHost(Settings workload) {
        return List.of(SegmentOperation.checkHost(workload, StoreTraffic.lanes(workload)));
    }

    @Override
    public Operation open(ObjectStore store, Operation.Share share, MetricSink sink) {
        return new SegmentOperation(store, share, sink) {
            @Override
            public void perform(Turn turn) throws IOException {
                int lastStart = sizes.shape().lastStartOf(sizes.rangeBytes());
                try (Segment segment = build()) {
                    Range range = range(segment, 1 + ThreadLocalRandom.current().nextInt(lastStart));
                    try {
                        upload(segment, segment.name(), turn);
                        fetch(range, turn);
                    } finally {
                        if (!share.keep()) {
                            delete(segment.name());
                        }
                    }
                }
            }
        };
    }
}
