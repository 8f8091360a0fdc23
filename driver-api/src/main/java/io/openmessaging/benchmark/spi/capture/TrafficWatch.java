package io.openmessaging.benchmark.spi.capture;

import io.openmessaging.benchmark.spi.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** One look at a running system. Called on one thread, in the order of these methods; each ends in bounded time. */
public interface TrafficWatch extends AutoCloseable {
    /**
     * How far each wanted topic has got, in a unit that grows with its messages, such as offsets. Called up to once a
     * second. Leaves out a topic that cannot be read just now.
     */
    Map<String, Long> positions() throws InterruptedException;

    /**
     * The topics that grew between the first and the last {@link #positions}. Reads a bounded number of bytes.
     *
     * @param gaps takes a sentence for each thing that could not be seen, with the fix; it is shown and saved
     */
    List<SeenTopic> describe(Consumer<String> gaps) throws InterruptedException;

    /**
     * What makes a replay's clients write as those of these topics did. Connects to nothing.
     *
     * @param alike topics that become one stream, with the settings of the first
     * @param rates the messages a second of their mean topic, in each interval
     */
    default Imitation imitate(List<SeenTopic> alike, double[] rates) {
        return new Imitation(1, alike.get(0).driver(), Map.of(), Optional.empty());
    }

    /** Keys of the driver's file for the workload as a whole. A stream repeats only those in which it differs. */
    default Settings sharedKeys() {
        return Settings.EMPTY;
    }

    @Override
    void close();
}
