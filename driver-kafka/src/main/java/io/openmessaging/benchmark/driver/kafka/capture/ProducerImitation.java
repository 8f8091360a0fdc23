package io.openmessaging.benchmark.driver.kafka.capture;

import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.client.Transactions;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.capture.Imitation;
import io.openmessaging.benchmark.spi.capture.Imitation.TrialMessage;
import io.openmessaging.benchmark.spi.capture.SeenTopic;
import io.openmessaging.benchmark.text.Numbers;
import io.openmessaging.benchmark.text.Quantities;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.MemoryRecordsBuilder;

/** Works out, from the batches of like topics, what a replay's producers must be told to write the same. */
final class ProducerImitation {
    private static final int DEFAULT_BATCH_BYTES = 16 << 10;
    private static final int DEFAULT_LINGER_MILLIS = 5;
    private static final int DEFAULT_REQUEST_BYTES = 1 << 20;

    /** Messages that come in clumps fill batches without any wait, and a replay must not make up a long one. */
    private static final int USUAL_LINGER_MILLIS = 100;

    private static final int MAX_LINGER_MILLIS = 1000;
    private static final int MAX_TRANSACTION_MILLIS = 10_000;
    private static final int TRIAL_BYTES = 128 << 10;
    private static final int TRIAL_MESSAGES = 200;

    private final SeenTopic model;
    private final WatchedTopic layout;
    private final Map<WatchedTopic, BatchTally> sampled;
    private final Map<String, String> remarks = new HashMap<>();

    /** The first topic gives the settings, and those with a sample the rest. */
    ProducerImitation(SeenTopic model, WatchedTopic layout, Map<WatchedTopic, BatchTally> sampled) {
        this.model = model;
        this.layout = layout;
        this.sampled = sampled;
    }

    Imitation at(double[] rates) {
        if (sampled.isEmpty()) {
            return new Imitation(1, model.driver(), Map.of(), Optional.empty());
        }
        int producers = (int) Math.round(mean(tally -> Math.max(1, tally.producers())));
        boolean keyed = model.sample().keyedShare() >= 0.5;
        int brokers = keyed ? layout.brokers() : 1;
        Batching batching = new Batching(
                Arrays.stream(rates).mapToObj(rate -> rate / producers).toList(),
                keyed ? (double) layout.partitions() / brokers : 1,
                brokers);
        double seen = 1 / mean(tally -> 1 / tally.messagesPerBatch());
        int linger = batching.lingerFor(seen, (int)
                Math.min(MAX_LINGER_MILLIS, Math.max(USUAL_LINGER_MILLIS, 2 * mean(BatchTally::meanSpanMillis))));
        // Sparse traffic fits many values, and Kafka's default is the likeliest.
        linger = Math.abs(batching.messagesPerBatch(DEFAULT_LINGER_MILLIS) / seen - 1) < 0.02
                ? DEFAULT_LINGER_MILLIS
                : linger;
        double replayed = batching.messagesPerBatch(linger);
        remarks.put(
                KafkaDriverFile.PRODUCER,
                "guess: batches of " + Numbers.number(replayed) + " messages; " + Numbers.number(seen) + " seen");
        Settings driver = model.driver().with(KafkaDriverFile.PRODUCER, producerConfig(linger));
        if (mean(tally -> tally.isTransactional() ? 1 : 0) > 0.5) {
            driver = withTransactions(
                    driver, keyed, Arrays.stream(rates).average().orElse(0) / producers);
        }
        CompressionType codec = CompressionType.forName(driver.section(KafkaDriverFile.PRODUCER)
                .text(ClusterWatch.CODEC)
                .orElse("none"));
        double gapMillis = linger / replayed;
        CompressionType tried = codec == CompressionType.NONE ? BatchTally.TRIAL_CODEC : codec;
        double realShare = codec == CompressionType.NONE ? mean(BatchTally::compressedShare) : 1;
        return new Imitation(
                producers,
                driver,
                remarks,
                Optional.of(messages -> storedBytes(tried, replayed, gapMillis, messages) / realShare));
    }

    private Settings producerConfig(int linger) {
        Settings config = model.driver().section(KafkaDriverFile.PRODUCER).with("linger.ms", linger);
        // With room to spare, since it is the linger that sets the mean.
        int batch = Math.min(DEFAULT_REQUEST_BYTES / 3, largest(BatchTally::largestSharedBatch)) * 3;
        if (Integer.highestOneBit(batch) > DEFAULT_BATCH_BYTES) {
            config = config.with("batch.size", Integer.highestOneBit(batch));
        }
        int unit = largest(BatchTally::largestUnit);
        if (unit > DEFAULT_REQUEST_BYTES - 1024) {
            config = config.with("max.request.size", 2L * unit);
        }
        return largest(BatchTally::producers) == 0 ? config.with("enable.idempotence", false) : config;
    }

    private Settings withTransactions(Settings driver, boolean keyed, double rate) {
        double perMarker = mean(BatchTally::messagesPerMarker);
        int partitions = keyed ? layout.partitions() : 1;
        // The least size that leaves as many messages to each partition that a transaction touches.
        long size = (long) Math.max(1, perMarker);
        while ((double) size / (partitions * (1 - Math.pow(1 - 1.0 / partitions, (double) size))) < perMarker * 0.97) {
            size += 1 + size / 50;
        }
        long fillMillis = (long) Math.min(MAX_TRANSACTION_MILLIS, Math.max(100, 3000 * (double) size / rate));
        remarks.put(
                Transactions.SIZE,
                "guess: " + Numbers.number(perMarker) + " messages a marker; aborted ones count as sent");
        return driver.with(Transactions.SIZE, size)
                .with(Transactions.LINGER, Quantities.format(Duration.ofMillis(fillMillis)));
    }

    /** Encodes trial batches as the producer will. */
    static double storedBytes(CompressionType codec, double perBatch, double gapMillis, Supplier<TrialMessage> supply) {
        long messages = 0;
        long raw = 0;
        long stored = 0;
        for (int batches = 1; raw < TRIAL_BYTES || (messages < TRIAL_MESSAGES && raw < 16L * TRIAL_BYTES); batches++) {
            MemoryRecordsBuilder batch = MemoryRecords.builder(
                    ByteBuffer.allocate(1024), Compression.of(codec).build(), TimestampType.CREATE_TIME, 0);
            for (; messages < Math.max(batches, Math.round(batches * perBatch)); messages++) {
                TrialMessage message = supply.get();
                batch.append(
                        (long) ((double) messages * gapMillis),
                        message.key().map(StandardCharsets.UTF_8::encode).orElse(null),
                        message.payload(),
                        message.headers().stream()
                                .map(header -> new RecordHeader(header.name(), header.value()))
                                .toArray(Header[]::new));
            }
            raw += batch.uncompressedBytesWritten();
            stored += batch.build().sizeInBytes();
        }
        return (double) stored / (double) messages;
    }

    /** Weighted by traffic. */
    private double mean(ToDoubleFunction<BatchTally> figure) {
        return sampled.entrySet().stream()
                        .mapToDouble(one -> (double) one.getKey().written() * figure.applyAsDouble(one.getValue()))
                        .sum()
                / sampled.keySet().stream().mapToDouble(WatchedTopic::written).sum();
    }

    private int largest(ToIntFunction<BatchTally> figure) {
        return sampled.values().stream().mapToInt(figure).max().orElse(0);
    }
}
