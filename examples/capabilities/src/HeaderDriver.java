package capabilities;

import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.capability.Capability;
import io.openmessaging.benchmark.spi.capability.Capable;
import java.util.Set;

/**
 * A workload that needs a {@code Capability} is refused unless the driver declares it. Users' own payloads are never
 * altered, so their stamps need {@code HEADERS}. The consumer hands the header {@code MessageHeader.STAMP} back
 * through {@code PollCallback.Messages.header}. A tombstone is sent as a null payload, and delivered as an empty one,
 * with {@code isTombstone} to tell the two apart. {@code PROCESSING} promises that each consumer's callback has a
 * thread of its own, which {@code processingTime} may hold.
 */
class HeaderDriver implements Capable {
    @Override
    public Set<Capability> capabilities(Settings file) {
        return Set.of(Capability.HEADERS, Capability.TOMBSTONES);
    }
}
