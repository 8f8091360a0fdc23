package io.openmessaging.benchmark.driver.tiered.harness;

import io.openmessaging.benchmark.spi.operation.Operation;
import java.io.IOException;
import java.util.Map;

/** What the operations on segments share: their store, and the warm-up of its client. */
abstract class SegmentOperation implements Operation {
    final SegmentStore segments;

    SegmentOperation(SegmentStore segments) {
        this.segments = segments;
    }

    @Override
    public void prepare() throws IOException {
        segments.prepareWarmUp();
    }

    @Override
    public void warmUp(int lane) {
        segments.warmUp(lane);
    }

    /** Returns the nanoseconds that the fetch took. */
    final long fetch(Range range, Turn turn) {
        SegmentStore.Fetch fetch = segments.fetch(range, turn.lane());
        turn.transferred("fetch", fetch.nanos(), range.length());
        turn.timed("firstByte", fetch.firstByteNanos());
        return fetch.nanos();
    }

    final void upload(Segment segment, String name, Turn turn) {
        SegmentStore.Upload upload = segments.upload(segment, name);
        turn.transferred("upload", upload.nanos(), upload.bytes());
    }

    @Override
    public Map<String, String> facts() {
        return segments.facts();
    }

    @Override
    public void close() {
        segments.close();
    }
}
