package io.openmessaging.benchmark.driver.tiered.kafka;

import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.spi.IncomingBatch;
import io.openmessaging.benchmark.spi.PartitionedCallback;
import io.openmessaging.benchmark.spi.PollCallback;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The offsets that one worker's consumers were given, which tell a message that retention took from a lost one. */
final class DeliveredOffsets {
    private final Map<Reading, OffsetRuns> readings = new ConcurrentHashMap<>();

    private record Reading(String subscription, TopicPartition partition) {}

    /**
     * The same callback, with its offsets noted. It has every interface of the original, so that the Kafka driver hands
     * messages over, and they are timed, as without tiering. One that takes no offsets is left as it is.
     */
    ConsumerCallback noting(String topic, String subscription, ConsumerCallback callback) {
        if (!(callback instanceof PartitionedCallback)) {
            return callback;
        }
        Class<?>[] interfaces = Stream.<Class<?>>iterate(callback.getClass(), Objects::nonNull, Class::getSuperclass)
                .flatMap(type -> Arrays.stream(type.getInterfaces()))
                .distinct()
                .toArray(Class<?>[]::new);
        return (ConsumerCallback) Proxy.newProxyInstance(
                callback.getClass().getClassLoader(), interfaces, new Noting(topic, subscription, callback));
    }

    /** The offsets given that lie below these, which are by partition. Each counts once for each subscription. */
    long below(Map<String, Long> limits) {
        return readings.entrySet().stream()
                .mapToLong(reading -> reading.getValue()
                        .below(limits.getOrDefault(reading.getKey().partition().toString(), 0L)))
                .sum();
    }

    /** Stretches of consecutive offsets. A new one starts only where a consumer jumps. */
    private static final class OffsetRuns {
        private final NavigableMap<Long, Long> endsByStart = new TreeMap<>();
        private long start;
        private long end;

        synchronized void add(long offset) {
            if (offset != end) {
                endsByStart.merge(start, end, Math::max);
                start = offset;
            }
            end = offset + 1;
        }

        synchronized long below(long limit) {
            endsByStart.merge(start, end, Math::max);
            long count = 0;
            long counted = 0;
            for (Map.Entry<Long, Long> run : endsByStart.entrySet()) {
                long to = Math.min(limit, run.getValue());
                count += Math.max(0, to - Math.max(counted, run.getKey()));
                counted = Math.max(counted, to);
            }
            return count;
        }
    }

    /** A batch can be walked only once, so its offsets are noted as the engine walks it. */
    private record NotedBatch(IncomingBatch batch, OffsetRuns runs) implements IncomingBatch {
        @Override
        public boolean next() {
            boolean more = batch.next();
            if (more) {
                runs.add(batch.offset());
            }
            return more;
        }

        @Override
        public int partition() {
            return batch.partition();
        }

        @Override
        public ByteBuffer bytes() {
            return batch.bytes();
        }

        @Override
        public int position() {
            return batch.position();
        }

        @Override
        public int size() {
            return batch.size();
        }

        @Override
        public long offset() {
            return batch.offset();
        }

        @Override
        public long timestamp() {
            return batch.timestamp();
        }

        @Override
        public @Nullable ByteBuffer header() {
            return batch.header();
        }

        @Override
        public boolean isTombstone() {
            return batch.isTombstone();
        }
    }

    /** Passes every call on, and then notes its offsets, so that the noting is in no latency. */
    private final class Noting implements InvocationHandler {
        private final String topic;
        private final String subscription;
        private final ConsumerCallback callback;

        Noting(String topic, String subscription, ConsumerCallback callback) {
            this.topic = topic;
            this.subscription = subscription;
            this.callback = callback;
        }

        @Override
        public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
            if (arguments != null && arguments[0] instanceof IncomingBatch batch) {
                arguments[0] = new NotedBatch(batch, runsOf(batch.partition()));
            }
            Object result;
            try {
                result = method.invoke(callback, arguments);
            } catch (InvocationTargetException e) {
                throw e.getTargetException();
            }
            if (arguments != null && method.getName().equals("polled")) {
                OffsetRuns runs = runsOf((int) arguments[0]);
                PollCallback.Messages messages = (PollCallback.Messages) arguments[1];
                for (int i = 0; i < messages.count(); i++) {
                    runs.add(messages.offset(i));
                }
            } else if (arguments != null && method.getName().equals("messageReceived") && arguments.length == 4) {
                runsOf((int) arguments[2]).add((long) arguments[3]);
            }
            return result;
        }

        private OffsetRuns runsOf(int partition) {
            return readings.computeIfAbsent(
                    new Reading(subscription, new TopicPartition(topic, partition)), unused -> new OffsetRuns());
        }
    }
}
