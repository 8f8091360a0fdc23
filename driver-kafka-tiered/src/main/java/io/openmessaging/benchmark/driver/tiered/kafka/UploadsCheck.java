package io.openmessaging.benchmark.driver.tiered.kafka;

import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.text.Quantities;
import java.util.Optional;

/** Whether the store took what was written: without that, a tiered run measures plain Kafka. */
final class UploadsCheck {
    private static final String NAME = "uploads";

    private UploadsCheck() {}

    /** The messages that offsets showed to be in the store; negative when they could not. */
    static Check of(long messages, BrokerTotals brokers, Optional<UploadPace.Shortfall> shortfall) {
        long bytes = brokers.total(RemoteMetrics.UPLOADED_BYTES);
        long errors = brokers.total(RemoteMetrics.UPLOAD_ERRORS);
        if (messages < 0 && !brokers.knows(RemoteMetrics.UPLOADED_BYTES)) {
            return Check.unknown(NAME, "neither offsets nor JMX show this cluster's uploads; look in the bucket");
        }
        String failed = StallCauses.count(errors) + " uploads failed";
        // The brokers' bytes are of all topics, so they prove nothing against the offsets of the run's own.
        if (messages == 0 || (messages < 0 && bytes == 0)) {
            return errors > 0
                    ? Check.fail(NAME, "nothing reached the store, and " + failed + "; see the brokers' logs")
                    : Check.warn(
                            NAME,
                            "nothing reached the store; only a full segment of a tiered topic is uploaded, so write"
                                    + " more, or lower segment.bytes");
        }
        String done = "the brokers uploaded "
                + (bytes > 0 ? Quantities.formatSize((double) bytes) : StallCauses.count(messages) + " messages");
        if (shortfall.isPresent()) {
            return Check.warn(
                    NAME,
                    "uploads fall behind: in the last "
                            + Math.round(shortfall.get().seconds()) + " s the brokers uploaded "
                            + Math.round(100 * shortfall.get().share()) + "% of what was written"
                            + (errors > 0 ? ", and " + failed : "")
                            + ", so at this rate their disks would fill; lower producerRate, or use a faster store");
        }
        if (errors == 0) {
            return Check.pass(NAME, done);
        }
        return brokers.roseSince(RemoteMetrics.UPLOADED_BYTES, RemoteMetrics.UPLOAD_ERRORS)
                ? Check.pass(NAME, done + "; " + failed + ", and uploading went on afterwards")
                : Check.warn(NAME, done + ", but " + failed + " and none has succeeded since; see the brokers' logs");
    }
}
