package io.openmessaging.benchmark.driver;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates resources in paced batches, and tries the unsuccessful ones again until the thread is interrupted. */
public class ResourceCreator<R, C> {
    private static final Logger LOG = LoggerFactory.getLogger(ResourceCreator.class);
    private static final long PROGRESS_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final String name;
    private final int maxBatchSize;
    private final long interBatchDelayMs;
    private final Function<List<R>, Map<R, CompletableFuture<C>>> invokeBatch;
    private final Function<CompletableFuture<C>, CreationResult<C>> complete;

    public ResourceCreator(
            String name,
            int maxBatchSize,
            long interBatchDelayMs,
            Function<List<R>, Map<R, CompletableFuture<C>>> invokeBatch,
            Function<CompletableFuture<C>, CreationResult<C>> complete) {
        this.name = name;
        this.maxBatchSize = maxBatchSize;
        this.interBatchDelayMs = interBatchDelayMs;
        this.invokeBatch = invokeBatch;
        this.complete = complete;
    }

    /** Blocks until all exist. The order of the results is unspecified. */
    public CompletableFuture<List<C>> create(List<R> resources) {
        Deque<R> waiting = new ArrayDeque<>(resources);
        List<C> created = new ArrayList<>();
        long reportedAt = System.nanoTime();
        while (!waiting.isEmpty()) {
            try {
                Thread.sleep(interBatchDelayMs);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return CompletableFuture.failedFuture(e);
            }
            invokeBatch.apply(nextBatch(waiting)).forEach((resource, future) -> {
                CreationResult<C> result = complete.apply(future);
                if (result.isSuccess()) {
                    created.add(result.getCreated());
                } else {
                    waiting.add(resource);
                }
            });
            if (System.nanoTime() - reportedAt >= PROGRESS_INTERVAL_NANOS) {
                reportedAt = System.nanoTime();
                LOG.info("Created {} of {} {}s", created.size(), resources.size(), name);
            }
        }
        return CompletableFuture.completedFuture(created);
    }

    private List<R> nextBatch(Deque<R> waiting) {
        List<R> batch = new ArrayList<>();
        do {
            batch.add(waiting.remove());
        } while (batch.size() < maxBatchSize && !waiting.isEmpty());
        return batch;
    }

    /** The outcome of one attempt; {@code created} is read only on success. */
    public record CreationResult<C>(C created, boolean success) {
        public C getCreated() {
            return created;
        }

        public boolean isSuccess() {
            return success;
        }
    }
}
