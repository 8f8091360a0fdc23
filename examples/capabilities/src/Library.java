package capabilities;

import io.openmessaging.benchmark.spi.Subscription;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Stands for your system's client library. */
public final class Library {
    public static Calls client;

    private Library() {}

    public interface Calls {
        boolean answers(String url);

        boolean hasLeaders(List<String> topics);

        boolean hasMembers(List<Subscription> subscriptions);

        void deleteIfPresent(List<String> names);

        void deleteFolder(String name);

        String clusterId();

        Map<String, Long> messageCounts(Predicate<String> topics);

        List<byte[]> peek(String topic, int messages);

        Optional<Duration> throttledFor();

        Set<String> existing(List<String> topics);

        void startAtOldestAndPaused(boolean oldest);

        long retriesSinceLastAsked();

        long syncs();

        Process startServer(int port, Path logs);

        void signal(Process server, String signal);

        void put(String folder, String name, byte[] content);

        long offloadInBackground(List<String> topics);

        void setRetention(List<String> topics, Duration time, long bytes);

        long expireInBackground(List<String> topics);

        Map<String, Long> firstOffsets(List<String> topics);

        long deliveredBelow(Map<String, Long> offsets);

        boolean isCompacted(String topic);

        void copyAndSend(Optional<String> key, byte[] payload, Consumer<Throwable> whenDone);

        CompletableFuture<Void> send(Optional<String> key, byte[] payload, Map<String, byte[]> headers);

        CompletableFuture<Void> sendAll(ByteBuffer bytes, int[] positions);

        boolean awaitWindow(int messages, long nanos);

        void setFetching(boolean fetching);

        long lastKnownLag();

        List<String> serversUp();

        void onServerChange(BiConsumer<String, Boolean> nameAndUp);

        void moveLeaders(List<String> topics);

        void disconnectAndKeepPlace();
    }
}
