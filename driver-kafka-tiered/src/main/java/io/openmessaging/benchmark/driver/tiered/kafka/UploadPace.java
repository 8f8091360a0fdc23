package io.openmessaging.benchmark.driver.tiered.kafka;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Whether uploads keep up with the writes, by offsets. It compares a partition's lag only at moments just after an
 * upload, so that what fills an active segment in between counts for nothing. Thread safe.
 */
final class UploadPace {
    private static final int UPLOADS_KEPT = 256;

    /** An upload is seen up to one sample late. */
    private static final double SAMPLE_SECONDS = 1;

    private final Map<TopicPartition, Deque<Upload>> uploads = new HashMap<>();
    private final Map<TopicPartition, Upload> latest = new HashMap<>();
    private boolean rolledEarly;

    /** The share of the messages written in so many seconds that was uploaded in them. */
    record Shortfall(double seconds, double share) {}

    /** A partition's offsets when an upload was first seen. */
    record Upload(double seconds, long uploaded, long written) {
        long lag() {
            return written - uploaded;
        }

        double writeRateSince(Upload earlier) {
            return (written - earlier.written) / (seconds - earlier.seconds);
        }
    }

    /** The time is since the load started. */
    synchronized void note(double seconds, Offsets uploaded, Offsets written) {
        uploaded.byPartition().forEach((partition, next) -> {
            Deque<Upload> seen = uploads.computeIfAbsent(partition, unused -> new ArrayDeque<>());
            latest.put(partition, new Upload(seconds, next, written.of(partition)));
            if (next > (seen.isEmpty() ? 0 : seen.getLast().uploaded())) {
                seen.add(new Upload(seconds, next, written.of(partition)));
                if (seen.size() > UPLOADS_KEPT) {
                    seen.remove();
                }
            }
        });
    }

    /** From now on, the segments seen say nothing of how much an active one may hold. */
    synchronized void segmentsRollEarly() {
        rolledEarly = true;
    }

    /** One partition's uploads, and its latest sample where that can be judged. */
    record History(List<Upload> uploads, @Nullable Upload latest) {}

    synchronized List<History> histories() {
        return uploads.entrySet().stream()
                .map(seen -> new History(List.copyOf(seen.getValue()), rolledEarly ? null : latest.get(seen.getKey())))
                .toList();
    }

    /**
     * Present when the lag has grown from its lowest by more than half a segment for each partition, plus what is written
     * while the brokers wait for their timer.
     */
    static Optional<Shortfall> shortfall(List<History> histories, double fromSeconds, long timerMillis) {
        double uploaded = 0;
        double written = 0;
        double allowed = 0;
        double seconds = 0;
        for (History history : histories) {
            List<Upload> seen = history.uploads().stream()
                    .filter(upload -> upload.seconds() > fromSeconds)
                    .toList();
            if (seen.size() < 2) {
                continue;
            }
            int steps = seen.size() - 1;
            Upload last = seen.get(steps);
            Upload lowest = seen.subList(0, steps).stream()
                    .min(Comparator.comparingLong(Upload::lag))
                    .orElseThrow();
            double sent = (double) (last.uploaded() - lowest.uploaded());
            double writeRate = Math.max(last.writeRateSince(lowest), last.writeRateSince(seen.get(steps - 1)));
            uploaded += sent;

            double segment = sent / (steps - seen.indexOf(lowest));
            // A lag that was already growing may have grown on since the last upload, beyond what one segment holds.
            Upload now = history.latest();
            if (now != null && last.lag() - lowest.lag() > segment / 2 && now.written() - last.written() > segment) {
                last = now;
                allowed += segment;
            }
            written += (double) (last.written() - lowest.written());
            allowed += segment / 2 + writeRate * (timerMillis / 1e3 + SAMPLE_SECONDS);
            seconds = Math.max(seconds, last.seconds() - lowest.seconds());
        }
        return written - uploaded > allowed
                ? Optional.of(new Shortfall(seconds, uploaded / written))
                : Optional.empty();
    }
}
