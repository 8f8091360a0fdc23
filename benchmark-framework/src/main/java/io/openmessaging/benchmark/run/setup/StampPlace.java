package io.openmessaging.benchmark.run.setup;

import io.openmessaging.benchmark.config.FillerPayloads;
import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.file.Drivers;
import io.openmessaging.benchmark.config.value.PayloadFormat;
import io.openmessaging.benchmark.load.payload.Stamp;
import io.openmessaging.benchmark.spi.capability.Capability;

/** Where a run's stamps travel. Bytes that a user gave are never altered, and JSON stays valid. */
enum StampPlace {
    NOWHERE,
    PAYLOAD,
    HEADER;

    static StampPlace of(RunSpec spec) {
        MessagingWorkload workload = spec.messaging();
        if (!workload.stampMessages() || workload.onlyReadsExisting()) {
            return NOWHERE;
        }
        boolean ours = (spec.payloads().isEmpty() && workload.variety().format() == PayloadFormat.BYTES)
                || (!workload.names().existing()
                        && FillerPayloads.alphabet(spec.workload(), spec.payloads())
                                .isPresent());
        if (ours) {
            return workload.sizes(spec.payloads()).min().orElse(workload.messageSize()) >= Stamp.SIZE
                    ? PAYLOAD
                    : NOWHERE;
        }
        return Drivers.capabilities(spec.driver()).contains(Capability.HEADERS) ? HEADER : NOWHERE;
    }
}
