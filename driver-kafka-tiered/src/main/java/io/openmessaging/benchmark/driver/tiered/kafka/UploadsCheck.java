package io.openmessaging.benchmark.driver.tiered.kafka;

import io.openmessaging.benchmark.driver.kafka.jmx.BrokerTotals;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.text.Numbers;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Whether the store took what was written: without that, a tiered run measures plain Kafka.
 *
 * @param messages those that offsets showed to be in the store; negative when they could not
 * @param bytes what JMX showed; negative without it
 * @param resumed whether an upload succeeded after the last error
 * @param timerMillis how often the brokers look for segments to upload
 */
record UploadsCheck(
        long messages, long bytes, long errors, boolean resumed, List<UploadPace.History> uploads, long timerMillis) {
    static final String NAME = "uploads";

    static UploadsCheck of(long messages, BrokerTotals brokers, UploadPace pace, Duration timer) {
        return new UploadsCheck(
                messages,
                brokers.knows(RemoteMetrics.UPLOADED_BYTES) ? brokers.total(RemoteMetrics.UPLOADED_BYTES) : -1,
                brokers.total(RemoteMetrics.UPLOAD_ERRORS),
                brokers.roseSince(RemoteMetrics.UPLOADED_BYTES, RemoteMetrics.UPLOAD_ERRORS),
                pace.histories(),
                timer.toMillis());
    }

    Check judge(Map<String, Double> summary) {
        if (messages < 0 && bytes < 0) {
            return Check.unknown(NAME, "neither offsets nor JMX show this cluster's uploads; look in the bucket");
        }
        String failed = Numbers.count(errors) + " uploads failed";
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
                + (bytes > 0 ? Quantities.formatSize((double) bytes) : Numbers.count(messages) + " messages");
        Optional<UploadPace.Shortfall> shortfall =
                UploadPace.shortfall(uploads, summary.getOrDefault("faults.endSeconds", 0.0), timerMillis);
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
        return resumed
                ? Check.pass(NAME, done + "; " + failed + ", and uploading went on afterwards")
                : Check.warn(NAME, done + ", but " + failed + " and none has succeeded since; see the brokers' logs");
    }
}
