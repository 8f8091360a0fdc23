package io.openmessaging.benchmark.planted;

import io.openmessaging.benchmark.config.OpaqueDriver;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.operation.Operation;
import io.openmessaging.benchmark.spi.operation.OperationDriver;
import io.openmessaging.benchmark.spi.operation.OperationType;
import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.bookkeeper.stats.StatsLogger;

/**
 * Operations on a stepped clock. Each idles for {@code setUpTime}, and then moves one MiB in a call that takes
 * {@code callTime}.
 */
public final class PlantedOperations extends OpaqueDriver implements OperationDriver {
    public static final Settings FILE =
            new Settings(Map.of("name", "planted", "driverClass", PlantedOperations.class.getName()));
    public static final List<String> EVENTS = new CopyOnWriteArrayList<>();
    public static volatile Clock clock = Clock.SYSTEM;

    public static class Timed implements OperationType {
        @Override
        public String name() {
            return "call";
        }

        @Override
        public List<Key> keys() {
            return List.of(Key.of("callTime", Key.Type.DURATION, "").orElse("100ms"));
        }

        @Override
        public List<Problem> validate(Settings workload) {
            return workload.duration("callTime").orElseThrow().isZero()
                    ? List.of(Problem.error("callTime", "too short"))
                    : List.of();
        }

        @Override
        public String estimate(Settings workload, int workers) {
            return "calls on " + workers + " workers";
        }
    }

    public static final class Untimed extends Timed {
        @Override
        public String name() {
            return "exam";
        }

        @Override
        public boolean timed() {
            return false;
        }
    }

    @Override
    public void initialize(File file, StatsLogger stats) {}

    @Override
    public Set<String> operations() {
        return Set.of("call", "exam");
    }

    @Override
    public Operation open(Operation.Share share, MetricSink sink) {
        Settings keys = share.workload();
        AtomicLong calls = new AtomicLong();
        return new Operation() {
            @Override
            public void warmUp(int lane) {
                sink.time("fetch", TimeUnit.HOURS.toNanos(1));
                keys.text("warmUpError").ifPresent(activity -> sink.error(activity, "HTTP 503", 1));
            }

            @Override
            public void perform(Turn turn) {
                long number = calls.incrementAndGet();
                spend("setUpTime");
                turn.transferred("fetch", spend("callTime"), 1 << 20);
                turn.delivered(1 << 20);
                if (number % keys.integer("failEvery").orElse(Long.MAX_VALUE) == 0) {
                    throw new BenchmarkException("planted failure");
                }
            }

            @Override
            public Optional<Duration> backgroundPeriod() {
                return keys.duration("backgroundPeriod");
            }

            @Override
            public void performInBackground(Turn turn) {
                turn.timed("upload", spend("callTime"));
            }

            private long spend(String key) {
                long nanos = keys.duration(key).orElse(Duration.ZERO).toNanos();
                clock.spinUntil(clock.nanoTime() + nanos);
                return nanos;
            }

            @Override
            public List<Check> checks() {
                return List.of(
                        Check.pass("first", "as promised"),
                        share.worker() == 0 ? Check.pass("second", "fine") : Check.fail("second", "planted"));
            }

            @Override
            public void close() {
                EVENTS.add("closed after " + calls.get());
            }
        };
    }

    @Override
    public void deleteRun(String run) {
        EVENTS.add("deleted");
    }
}
