package io.openmessaging.benchmark.driver.tiered.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.operation.Operation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.apache.bookkeeper.stats.NullStatsLogger;

/** Takes the engine's place: performs an operation through the driver on one lane, and keeps what it reports. */
final class OperationRun implements MetricSink, Operation.Turn, AutoCloseable {
    static final String SMALL =
            "recordSize: 500, segmentSize: 1MiB, rangeSize: 200KiB, chunkSize: 64KiB, warmupFetches: 0";

    final String run = "run-" + UUID.randomUUID();
    final Map<String, Long> counts = new ConcurrentHashMap<>();
    final List<String> errors = new CopyOnWriteArrayList<>();
    final S3Driver driver = new S3Driver();
    final Operation operation;

    OperationRun(Settings file, String keys) throws Exception {
        Path saved = Files.writeString(Files.createTempFile("driver-", ".yaml"), file.toYaml());
        driver.initialize(saved.toFile(), NullStatsLogger.INSTANCE);
        Files.delete(saved);
        operation = driver.open(new Operation.Share(workload(keys), run, 0, 1, 1, false), this);
        operation.prepare();
        operation.warmUp(0);
    }

    /** With sizes in bytes, as the framework resolves them. */
    static Settings workload(String keys) {
        Settings written = Settings.parse("{" + keys + "}");
        Map<String, Object> resolved = new HashMap<>(written.asMap());
        resolved.replaceAll(
                (key, value) -> key.endsWith("Size") ? written.bytes(key).orElseThrow() : value);
        return new Settings(resolved);
    }

    OperationRun perform(int times) throws Exception {
        for (int i = 0; i < times; i++) {
            operation.perform(this);
        }
        return this;
    }

    Map<String, Check> checks() {
        return operation.checks().stream().collect(Collectors.toMap(Check::name, check -> check));
    }

    @Override
    public int lane() {
        return 0;
    }

    @Override
    public void timed(String name, long nanos) {
        assertThat(nanos).isPositive();
        count(name, "samples", 1);
    }

    @Override
    public void transferred(String name, long nanos, long bytes) {
        timed(name, nanos);
        count(name + ".bytes", "B", bytes);
    }

    @Override
    public void delivered(long bytes) {
        count("delivered", "B", bytes);
    }

    @Override
    public void count(String name, String unit, long increase) {
        counts.merge(name, increase, Long::sum);
    }

    @Override
    public void gauge(String name, String unit, double value) {}

    @Override
    public void time(String name, long nanos) {
        timed(name, nanos);
    }

    @Override
    public void error(String activity, String cause, long count) {
        errors.add(activity + ": " + cause);
    }

    @Override
    public void close() {
        operation.close();
    }
}
