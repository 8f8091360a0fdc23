package capabilities;

import static capabilities.Library.client;

import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.spi.CopiesPayload;
import io.openmessaging.benchmark.spi.ReportsOutcomes;
import java.util.Optional;

/**
 * {@code CopiesPayload} lets the engine reuse the array, and {@code ReportsOutcomes} sends without a future; each
 * spares the garbage collector. End a send that you withdrew on purpose, as by aborting its transaction, with {@code
 * SendAborted}: it counts as neither acknowledged nor failed.
 */
abstract class OutcomeProducer implements BenchmarkProducer, CopiesPayload, ReportsOutcomes {
    @Override
    public void send(Optional<String> key, byte[] payload, Outcomes outcomes, int ticket) {
        client.copyAndSend(key, payload, failure -> outcomes.finished(ticket, failure)); // null when acknowledged
    }
}
