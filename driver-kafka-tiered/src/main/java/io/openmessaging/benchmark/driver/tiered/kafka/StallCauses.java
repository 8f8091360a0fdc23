package io.openmessaging.benchmark.driver.tiered.kafka;

import io.openmessaging.benchmark.driver.kafka.jmx.BrokerTotals;
import io.openmessaging.benchmark.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Words for why tiering stands still. Kafka tells its clients none of it. */
final class StallCauses {
    private StallCauses() {}

    /** Empty when the brokers' remote reads show nothing wrong. */
    static Optional<String> ofStalledRead(BrokerTotals brokers, BrokerTimers timers) {
        String slow = "the store answers more slowly than the brokers' " + BrokerTimers.REMOTE_FETCH_WAIT + " of "
                + timers.remoteFetchWait().toMillis() + ", so each read is dropped and tried again; raise that setting";
        if (!brokers.knows(RemoteMetrics.FETCH_ERRORS)) {
            return Optional.of("either remote reads fail, which only the brokers' logs show, or " + slow
                    + ". List the brokers under jmx to tell which");
        }
        List<String> causes = new ArrayList<>();
        if (brokers.roseLately(RemoteMetrics.FETCH_ERRORS)) {
            causes.add(Numbers.count(brokers.total(RemoteMetrics.FETCH_ERRORS))
                    + " remote reads failed; see the brokers' logs for the store's answer");
        }
        if (brokers.roseLately(RemoteMetrics.FETCH_TIMEOUTS)) {
            causes.add(Numbers.count(brokers.total(RemoteMetrics.FETCH_TIMEOUTS)) + " remote reads timed out: " + slow);
        }
        return causes.isEmpty() ? Optional.empty() : Optional.of(String.join("; and ", causes));
    }

    /** Of the messages that are still local, the unsent ones are not in the store either. */
    static String ofStalledOffload(
            long local, long unsent, TieredFile file, BrokerTotals brokers, BrokerTimers timers) {
        if (unsent == 0) {
            return Numbers.count(local) + " messages are in the store but still on the brokers' disks; "
                    + (file.forcesOffload()
                            ? "the brokers delete them every " + BrokerTimers.RETENTION_CHECK + ", which is "
                                    + timers.retentionCheck().toMillis()
                            : "lower " + file.dialect().localBytes + ", or set tiering.offload: force");
        }
        String cause;
        if (brokers.roseLately(RemoteMetrics.UPLOAD_ERRORS)) {
            cause = Numbers.count(brokers.total(RemoteMetrics.UPLOAD_ERRORS))
                    + " uploads failed; see the brokers' logs for the store's answer";
        } else if (Boolean.parseBoolean(file.topicConfig().get("remote.log.copy.disable"))) {
            cause = "remote.log.copy.disable is set; remove it";
        } else if (!file.forcesOffload()) {
            cause = "only a full segment is uploaded; lower segment.bytes, or set tiering.offload: force";
        } else {
            cause = "see the brokers' logs for uploads that fail or hang, and check that the topic"
                    + " __remote_log_metadata has its replicas";
        }
        return Numbers.count(unsent) + " messages are not in the store: " + cause;
    }

    static String ofStalledExpiry(long messages, long objects, BrokerTotals brokers) {
        return Numbers.count(messages) + " messages are still in the log, and " + Numbers.count(objects)
                + " objects in the store; "
                + (brokers.roseLately(RemoteMetrics.DELETE_ERRORS)
                        ? Numbers.count(brokers.total(RemoteMetrics.DELETE_ERRORS))
                                + " deletes failed; check that the brokers' credentials may delete"
                        : "see the brokers' logs");
    }
}
