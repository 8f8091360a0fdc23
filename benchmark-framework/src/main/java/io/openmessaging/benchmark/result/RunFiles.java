package io.openmessaging.benchmark.result;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;

/** The files in one run's folder. Each interval is on disk before the next is read, so a killed process loses none. */
public final class RunFiles implements AutoCloseable {
    public static final String RESULT = "run.json";
    public static final String SAMPLES = "samples.jsonl";
    public static final String HISTOGRAMS = "latency.hlog";

    private static final double MICROS_PER_MILLI = 1e3;
    private static final ObjectMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    private final Path folder;
    private final OutputStream samples;
    private final PrintStream histogramStream;
    private final HistogramLogWriter histograms;

    /** Plain streams, because an interrupt would close a channel. */
    public RunFiles(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
        samples = new FileOutputStream(folder.resolve(SAMPLES).toFile());
        histogramStream = new PrintStream(
                new BufferedOutputStream(
                        new FileOutputStream(folder.resolve(HISTOGRAMS).toFile())),
                false,
                StandardCharsets.UTF_8);
        histograms = new HistogramLogWriter(histogramStream);
        histograms.outputLogFormatVersion();
        histograms.outputComment("Values are microseconds; Interval_Max is in milliseconds");
        histograms.outputLegend();
    }

    /** Says what the times in the histogram log count from. */
    public void loadStarts(Instant start) {
        histograms.outputStartTime(start.toEpochMilli());
        histograms.outputBaseTime(start.toEpochMilli());
    }

    public void append(Sample sample, Map<String, Histogram> latencies) throws IOException {
        samples.write((JSON.writeValueAsString(sample) + "\n").getBytes(StandardCharsets.UTF_8));
        latencies.forEach((name, histogram) -> {
            histogram.setTag(name.replaceAll("[,\\s]", "_"));
            histograms.outputIntervalHistogram(
                    sample.start(), sample.start() + sample.seconds(), histogram, MICROS_PER_MILLI);
        });
        if (histogramStream.checkError()) {
            throw new IOException("cannot write " + folder.resolve(HISTOGRAMS) + "; is the disk full?");
        }
    }

    /** Replaces the file in one step, so that a reader never sees half of it. */
    public void save(RunResult result) throws IOException {
        Path next = folder.resolve(RESULT + ".next");
        try (OutputStream out = new BufferedOutputStream(new FileOutputStream(next.toFile()))) {
            JSON.writerWithDefaultPrettyPrinter().writeValue(out, result);
        }
        Files.move(next, folder.resolve(RESULT), StandardCopyOption.ATOMIC_MOVE);
    }

    /** Reads a {@code run.json}. A killed run's timeline comes from the samples beside it. */
    public static RunResult read(Path file) throws IOException {
        JsonNode saved = JSON.readTree(file.toFile());
        if (saved instanceof ObjectNode fields && saved.path("formatVersion").asInt() == 1) {
            FormatOne.upgrade(fields, JSON);
        }
        RunResult result = JSON.readerFor(RunResult.class).readValue(saved);
        Path sampleFile = file.resolveSibling(SAMPLES);
        return result.status() == Status.RUNNING && Files.exists(sampleFile)
                ? result.withTimeline(readTimeline(sampleFile))
                : result;
    }

    private static Timeline readTimeline(Path file) throws IOException {
        Timeline.Builder timeline = new Timeline.Builder();
        try (BufferedReader lines = Files.newBufferedReader(file)) {
            // The kill may have cut the last line short.
            for (String line = lines.readLine(); line != null && line.endsWith("}}"); line = lines.readLine()) {
                timeline.add(JSON.readValue(line, Sample.class));
            }
        }
        return timeline.build();
    }

    @Override
    public void close() throws IOException {
        histogramStream.close();
        samples.close();
    }
}
