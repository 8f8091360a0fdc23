package io.openmessaging.benchmark.worker.omb;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.secret.Secrets;
import io.openmessaging.benchmark.config.value.KeyDistributor;
import io.openmessaging.benchmark.load.HeapReserve;
import io.openmessaging.benchmark.loader.ContextLoader;
import io.openmessaging.benchmark.loader.InstalledDriver;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.Subscription;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** OMB's 14 routes. */
public final class OmbRoutes implements AutoCloseable {
    public static final String INITIALIZE = "POST /initialize-driver";

    private static final Logger LOG = LoggerFactory.getLogger(OmbRoutes.class);

    /** Only this logger's lines reach a worker's terminal. */
    private static final Logger SCREEN = LoggerFactory.getLogger("io.openmessaging.benchmark.worker.http.WorkerServer");

    private static final ObjectMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.READ_UNKNOWN_ENUM_VALUES_AS_NULL)
            .enable(SerializationFeature.INDENT_OUTPUT)
            .build();

    private final Clock clock;
    private final Consumer<Metrics> observer;
    private final Consumer<Settings> driverFiles;
    private final AtomicReference<@Nullable OmbRun> run = new AtomicReference<>();
    private volatile Secrets secrets = new Secrets(Settings.EMPTY);

    /** The observer sees all that is measured; the other consumer sees each driver file before it is used. */
    public OmbRoutes(Clock clock, Consumer<Metrics> observer, Consumer<Settings> driverFiles) {
        this.clock = clock;
        this.observer = observer;
        this.driverFiles = driverFiles;
    }

    public boolean inUse() {
        return run.get() != null;
    }

    /**
     * Answers a route such as {@code GET /period-stats}; empty when it is not OMB's.
     *
     * @throws BadInputException when the body is not what the route takes
     */
    public Optional<byte[]> serve(String route, byte[] body) throws InterruptedException {
        OmbRun open = run.get();
        try (ContextLoader unused = open == null ? ContextLoader.of(null) : open.enter()) {
            return answer(route, body);
        }
    }

    private Optional<byte[]> answer(String route, byte[] body) throws InterruptedException {
        try {
            Object reply = ask(route, body);
            if (reply != null) {
                return Optional.of(JSON.writeValueAsBytes(reply));
            }
            return order(route, body) ? Optional.of(new byte[0]) : Optional.empty();
        } catch (BadInputException e) {
            throw e;
        } catch (IOException | ExecutionException | RuntimeException | LinkageError e) {
            throw new BenchmarkException(secrets.scrub(BenchmarkException.describe(e)), e);
        }
    }

    private @Nullable Object ask(String route, byte[] body) throws InterruptedException, ExecutionException {
        return switch (route) {
            case "POST /create-topics" -> {
                Topics topics = read(body, Topics.class);
                yield run().createTopics(topics.numberOfTopics(), topics.numberOfPartitionsPerTopic());
            }
            case "GET /counters-stats" -> stats().counters();
            case "GET /period-stats" -> stats().takePeriod();
            case "GET /cumulative-latencies" -> stats().takeCumulative();
            default -> null;
        };
    }

    private boolean order(String route, byte[] body) throws IOException, InterruptedException, ExecutionException {
        switch (route) {
            case INITIALIZE -> initialize(body);
            case "POST /create-consumers" ->
                run().createConsumers(read(body, Consumers.class).subscriptions());
            case "POST /create-producers" -> run().createProducers(List.of(read(body, String[].class)));
            case "POST /probe-producers" -> run().probe();
            case "POST /start-load" -> {
                Work work = read(body, Work.class);
                run().startLoad(work.payloads(), work.keys(), work.publishRate());
            }
            case "POST /adjust-publish-rate" -> run().pace(Math.max(1, read(body, Double.class)));
            case "POST /pause-consumers" -> run().pause(true);
            case "POST /resume-consumers" -> run().pause(false);
            case "POST /reset-stats" -> stats().resetLatencies();
            case "POST /stop-all" -> close();
            default -> {
                return false;
            }
        }
        return true;
    }

    private void initialize(byte[] yaml) throws IOException, InterruptedException {
        if (inUse()) {
            throw new BenchmarkException("a driver is already initialized; send POST /stop-all first");
        }
        Settings file = Settings.parse(new String(yaml, StandardCharsets.UTF_8));
        secrets = new Secrets(file);
        driverFiles.accept(file);
        HeapReserve.renew();
        InstalledDriver installed = InstalledDriver.of(file);
        installed.build().announcement(file.text("driverClass").orElseThrow()).ifPresent(SCREEN::info);
        OmbRun opened = new OmbRun(installed.newInstance(), clock, observer);
        run.set(opened);
        try {
            opened.initialize(yaml);
        } catch (IOException | InterruptedException | RuntimeException | LinkageError e) {
            close();
            throw e;
        }
    }

    private OmbRun run() {
        OmbRun open = run.get();
        if (open == null) {
            throw new BenchmarkException("no driver is initialized; send POST /initialize-driver first");
        }
        return open;
    }

    private OmbStats stats() {
        OmbRun open = run.get();
        return open == null ? new OmbStats() : open.stats();
    }

    private static <T> T read(byte[] body, Class<T> type) {
        try {
            return Optional.ofNullable(JSON.readValue(body, type)).orElseThrow(IOException::new);
        } catch (IOException e) {
            throw new BadInputException("the body is not the JSON that OMB sends to this route");
        }
    }

    @Override
    public void close() {
        OmbRun open = run.getAndSet(null);
        if (open != null) {
            open.close().forEach(LOG::warn);
        }
    }

    private record Topics(int numberOfTopics, int numberOfPartitionsPerTopic) {}

    private record Assignment(String topic, String subscription) {}

    private record Consumers(@Nullable List<Assignment> topicsSubscriptions) {
        List<Subscription> subscriptions() {
            return Objects.requireNonNullElse(topicsSubscriptions, List.<Assignment>of()).stream()
                    .map(one -> new Subscription(one.topic(), one.subscription(), 1))
                    .toList();
        }
    }

    private record Work(
            @Nullable List<byte[]> payloadData,
            double publishRate,
            @Nullable KeyDistributor keyDistributorType) {
        List<byte[]> payloads() {
            if (payloadData == null || payloadData.isEmpty()) {
                throw new BadInputException("payloadData is empty; give the workload a payload file or a pool");
            }
            return payloadData;
        }

        KeyDistributor keys() {
            return Objects.requireNonNullElse(keyDistributorType, KeyDistributor.NO_KEY);
        }
    }
}
