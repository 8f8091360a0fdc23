package io.openmessaging.benchmark.cli;

import io.openmessaging.benchmark.config.OpaqueDriver;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.spi.Settings;
import java.io.File;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.bookkeeper.stats.StatsLogger;
import org.slf4j.LoggerFactory;

/** Someone else's driver, whose library quotes the whole file in its log and in its failures. */
public final class TalkativeDriver extends OpaqueDriver {
    private String said = "";

    @Override
    public void initialize(File file, StatsLogger stats) throws IOException {
        Settings settings = Settings.read(file);
        String own = settings.text("foo").orElse("");
        said = settings.asMap() + " " + settings.properties("clientConfig") + " "
                + URLEncoder.encode(own, StandardCharsets.UTF_8) + " "
                + Base64.getEncoder().encodeToString(own.getBytes(StandardCharsets.UTF_8)) + " "
                + System.getenv("LAB_ACCESS_TOKEN");
        LoggerFactory.getLogger("library").warn("starting with {}", said, new IOException(said));
        if (settings.has("refuse")) {
            throw new IOException("refused " + said);
        }
    }

    @Override
    public CompletableFuture<Void> createTopic(String topic, int partitions) {
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public CompletableFuture<BenchmarkProducer> createProducer(String topic) {
        AtomicLong sent = new AtomicLong();
        return CompletableFuture.completedFuture(new BenchmarkProducer() {
            @Override
            public CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload) {
                // Causes are cut short, so each starts at another word.
                long number = sent.incrementAndGet();
                return number % 5 == 0
                        ? CompletableFuture.failedFuture(new IOException(
                                said.substring(said.lastIndexOf(' ', (int) (number * 37 % said.length())) + 1)))
                        : CompletableFuture.completedFuture(null);
            }

            @Override
            public void close() {}
        });
    }
}
