package io.openmessaging.benchmark.run.messaging;

import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.run.recording.Recording;
import io.openmessaging.benchmark.run.recording.StallTimer;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The wait after the last phase for messages that are still under way, up to a deadline. */
final class Settling {
    private static final Duration MAX_QUIET = Duration.ofSeconds(10);

    private final Duration limit;
    private final Duration interval;
    private final Streams streams;

    Settling(Duration limit, Duration interval, Streams streams) {
        this.limit = limit;
        this.interval = interval;
        this.streams = streams;
    }

    /** How long consumers must receive nothing before they are taken to have read all there is. */
    static Duration quiet(Duration limit) {
        return Collections.min(List.of(MAX_QUIET, limit.dividedBy(2)));
    }

    void await(Recording recording) throws InterruptedException {
        if (isAllIn(recording.settleBriefly())) {
            streams.all().forEach(stream -> stream.ledger().consumersHaveReadAll());
            return;
        }
        Duration waited = Duration.ZERO;
        Map<Ledger, StallTimer> unsettled = new HashMap<>();
        streams.all().forEach(stream -> unsettled.put(stream.ledger(), new StallTimer(interval)));
        while (true) {
            Interval latest = recording.settle();
            waited = waited.plus(interval);
            streams.forEachPart(
                    latest,
                    (stream, part) -> unsettled.computeIfPresent(
                            stream.ledger(), (ledger, silence) -> settles(ledger, part, silence) ? null : silence));
            if (unsettled.isEmpty() || (latest.finished() && waited.compareTo(limit) >= 0)) {
                return;
            }
        }
    }

    /** Where messages come twice, the copies of the last ones may be yet to come. */
    private boolean isAllIn(Interval latest) {
        return latest.finished()
                && streams.all().stream()
                        .map(StreamRun::ledger)
                        .allMatch(
                                ledger -> ledger.unfinished() == 0 && ledger.missing() == 0 && !ledger.sawDuplicates());
    }

    private boolean settles(Ledger ledger, Interval latest, StallTimer silence) {
        boolean idle = latest.metrics().sum(Names.RECEIVED, Names.DUPLICATED, Names.ACKNOWLEDGED) == 0
                && ledger.ownOf(latest.metrics().counter(Names.FOREIGN)) == 0;
        silence.advance(!idle);
        // While sends hang the system may be down, and then silence says nothing of what it holds.
        boolean allSent = latest.finished() && ledger.unfinished() == 0;
        boolean allRead = idle && silence.reached(quiet(limit)) && latest.lag() == 0;
        if (allSent && (ledger.missing() == 0 || allRead)) {
            ledger.consumersHaveReadAll();
            return true;
        }
        return false;
    }
}
