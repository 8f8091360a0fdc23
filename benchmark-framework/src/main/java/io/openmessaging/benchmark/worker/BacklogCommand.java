package io.openmessaging.benchmark.worker;

import io.openmessaging.benchmark.load.messaging.MessagingLoad;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.storage.Offloads;
import io.openmessaging.benchmark.spi.storage.Progress;
import io.openmessaging.benchmark.spi.storage.Retains;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The commands for drivers that offload a backlog, or have retention remove it. */
public sealed interface BacklogCommand<R> extends Command<R> {

    record Rehearse(List<String> topics, boolean expires) implements BacklogCommand<Done> {
        @Override
        public Done applyTo(LocalWorker station) throws InterruptedException {
            if (station.session().driver() instanceof Offloads driver) {
                driver.rehearse(topics, expires);
            }
            return Done.DONE;
        }
    }

    record Offload(List<String> topics, long unread) implements BacklogCommand<Progress> {
        @Override
        public Progress applyTo(LocalWorker station) {
            return station.session().driver() instanceof Offloads driver
                    ? driver.offload(topics, unread)
                    : Progress.DONE;
        }
    }

    /** Tells the consumers where an offloaded backlog ends. Replies whether they would take it up at once. */
    record PrepareToResume(Map<String, Map<Integer, Long>> ends) implements BacklogCommand<Boolean> {
        @Override
        public Boolean applyTo(LocalWorker station) {
            return !(station.session().load() instanceof MessagingLoad load) || load.readyToResume(ends);
        }
    }

    /** Replies with an empty text when the driver knows no cause. */
    record ExplainStall() implements BacklogCommand<String> {
        @Override
        public String applyTo(LocalWorker station) {
            return station.session().driver() instanceof Offloads driver
                    ? driver.stallCause().orElse("")
                    : "";
        }
    }

    record Retain(List<String> topics, long millis, long bytes) implements BacklogCommand<Done> {
        @Override
        public Done applyTo(LocalWorker station) throws InterruptedException {
            retaining(station).retain(topics, Duration.ofMillis(millis), bytes);
            return Done.DONE;
        }
    }

    record Expire(List<String> topics) implements BacklogCommand<Progress> {
        @Override
        public Progress applyTo(LocalWorker station) {
            return retaining(station).expire(topics);
        }
    }

    record FindRemoved(List<String> topics) implements BacklogCommand<Map<String, Long>> {
        @Override
        public Map<String, Long> applyTo(LocalWorker station) throws InterruptedException {
            return retaining(station).removed(topics);
        }
    }

    record CountDelivered(Map<String, Long> removed) implements BacklogCommand<Long> {
        @Override
        public Long applyTo(LocalWorker station) {
            return retaining(station).deliveredOf(removed);
        }
    }

    private static Retains retaining(LocalWorker station) {
        if (station.session().driver() instanceof Retains driver) {
            return driver;
        }
        throw new BenchmarkException("this driver does not take retention, retentionSize or expireBacklog;"
                + " remove them from the workload, or use a driver for tiered storage (docs/how-to/tiering.md)");
    }
}
