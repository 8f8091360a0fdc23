package io.openmessaging.benchmark.worker;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.openmessaging.benchmark.load.messaging.StreamLoads;
import io.openmessaging.benchmark.spi.Settings;
import java.io.IOException;

/** The commands of a workload with streams. Once a stream is open, it is set up as a run without streams is. */
public sealed interface StreamCommand<R> extends Command<R> {
    /** Streams that override the same settings of the run's driver file share a driver. */
    record OpenStream(String name, Settings overrides, StreamLoads.Share share) implements StreamCommand<Done> {
        @Override
        public Done applyTo(LocalWorker station) throws IOException, InterruptedException {
            station.session().openStream(name, overrides, share);
            return Done.DONE;
        }
    }

    /** Carries a command out with one stream's driver and load. */
    record InStream<R>(
            String name,
            @JsonTypeInfo(use = JsonTypeInfo.Id.NAME) Command<R> command) implements StreamCommand<R> {
        @Override
        public R applyTo(LocalWorker station) throws Exception {
            return command.applyTo(station.within(name));
        }
    }
}
