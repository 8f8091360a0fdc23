package io.openmessaging.benchmark.result;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.result.cost.Cost;
import io.openmessaging.benchmark.result.fault.FaultRecord;
import io.openmessaging.benchmark.result.read.FileSearch;
import io.openmessaging.benchmark.result.read.RequiredFields;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Settings;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;

/** The files in one run's folder. Each interval is on disk before the next is read, so a killed process loses none. */
public final class RunFiles {
    public static final String RESULT = "run.json";
    /** An attempt that was cut short and then repeated. No report reads it. */
    public static final String SUPERSEDED = RESULT + ".superseded";

    public static final String SAMPLES = "samples.jsonl";
    public static final String HISTOGRAMS = "latency.hlog";

    private static final String CREATED = "created";
    private static final double MICROS_PER_MILLI = 1e3;
    private static final ObjectMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private final Path folder;
    private final ByteArrayOutputStream histogramLines = new ByteArrayOutputStream();
    private final HistogramLogWriter histograms =
            new HistogramLogWriter(new PrintStream(histogramLines, true, StandardCharsets.UTF_8));
    private Created created = Created.NOTHING;
    private List<Judgement> objectives = List.of();

    /** The content of {@code run.json}. */
    record Saved(@JsonUnwrapped RunResult result, List<Judgement> objectives, Created created) {}

    public RunFiles(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
        WholeFile.write(folder.resolve(SAMPLES), new byte[0], false);
        WholeFile.write(folder.resolve(HISTOGRAMS), new byte[0], false);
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
        appendLines(SAMPLES, (JSON.writeValueAsString(sample) + "\n").getBytes(StandardCharsets.UTF_8));
        latencies.forEach((name, histogram) -> {
            histogram.setTag(name.replaceAll("[,\\s]", "_"));
            histograms.outputIntervalHistogram(
                    sample.start(), sample.start() + sample.seconds(), histogram, MICROS_PER_MILLI);
        });
        appendLines(HISTOGRAMS, histogramLines.toByteArray());
        histogramLines.reset();
    }

    /** All of them or none. Not a channel, which an interrupt would close. */
    private void appendLines(String name, byte[] lines) {
        try (RandomAccessFile file = new RandomAccessFile(folder.resolve(name).toFile(), "rw")) {
            long end = file.length();
            try {
                file.seek(end);
                file.write(lines);
            } catch (IOException e) {
                file.setLength(end);
                throw e;
            }
        } catch (IOException e) {
            throw WholeFile.cannotWrite(folder.resolve(name), e);
        }
    }

    /** To be saved with the result. They are for other programs: whoever reads a result here judges it anew. */
    public void include(List<Judgement> judged) {
        objectives = judged;
    }

    public void save(RunResult result) throws IOException {
        save(result, created);
    }

    public void saveDurably(RunResult result) throws IOException {
        WholeFile.write(folder.resolve(RESULT), indented(new Saved(result, objectives, created)), true);
    }

    /** Waits for the disk, except at a checkpoint, which must not disturb the run. */
    public void save(RunResult result, Created record) throws IOException {
        boolean checkpoint = result.status() == Status.RUNNING && record.equals(created);
        WholeFile.write(folder.resolve(RESULT), indented(new Saved(result, objectives, record)), !checkpoint);
        created = record;
    }

    /** For a run whose result cannot be saved. The last checkpoint stays. */
    public static void markFailed(Path file, String cause) {
        amend(file, saved -> saved.putPOJO("status", Status.FAILED).put("failure", cause));
    }

    /** Adds a month's cost, without the prices behind it, and the objectives as judged with it. */
    public static void markPriced(Path file, RunResult priced, List<Judgement> judged) {
        amend(file, saved -> {
            priced.summary().forEach((name, value) -> {
                if (Cost.needsList(name)) {
                    saved.withObjectProperty("summary").put(name, value);
                    saved.withObjectProperty("units").put(name, priced.units().get(name));
                }
            });
            saved.putPOJO("objectives", judged);
        });
    }

    public static void markRemoved(Path file) {
        amend(file, saved -> saved.withObjectProperty(CREATED).put("removed", true));
    }

    /** A full disk has no room for a second copy. Without its indentation, the new text fits where the old one is. */
    private static void amend(Path file, Consumer<ObjectNode> change) {
        try {
            ObjectNode saved = (ObjectNode) JSON.readTree(file.toFile());
            change.accept(saved);
            try {
                WholeFile.write(file, indented(saved));
            } catch (BenchmarkException e) {
                String compact = JSON.writeValueAsString(saved);
                long spare = Files.size(file) - compact.getBytes(StandardCharsets.UTF_8).length;
                if (spare < 0) {
                    throw e;
                }
                try (RandomAccessFile old = new RandomAccessFile(file.toFile(), "rw")) {
                    old.write((compact + " ".repeat((int) spare)).getBytes(StandardCharsets.UTF_8));
                }
            }
        } catch (IOException e) {
            throw WholeFile.cannotWrite(file, e);
        }
    }

    private static byte[] indented(Object content) throws IOException {
        return JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(content);
    }

    public static RunResult read(Path file) throws IOException {
        return read(file, warning -> {});
    }

    /**
     * Reads a {@code run.json}. The timeline of a run that could not save it comes from the samples beside it.
     *
     * @throws IOException whose message names the file and what is wrong with it
     * @throws BadInputException when a newer version wrote it
     */
    public static RunResult read(Path file, Consumer<String> warnings) throws IOException {
        RunResult result = parse(file, saved -> {
            if (saved.path("formatVersion").asInt() == 1 && saved.has("status")) {
                FormatOne.upgrade(saved, JSON);
            }
            RunResult read = JSON.treeToValue(saved, RunResult.class);
            RequiredFields.check(read, "");
            return read;
        });
        Path samples = file.resolveSibling(SAMPLES);
        return result.status() != Status.COMPLETED
                        && result.timeline().series().isEmpty()
                        && samples.toFile().length() > 0
                ? result.withTimeline(readTimeline(samples, warnings))
                : result;
    }

    /** What a saved run made, and with which driver file. Damage to its figures does not matter here. */
    public static Optional<Leftovers> leftovers(Path file) throws IOException {
        return parse(file, saved -> {
            Created record =
                    saved.hasNonNull(CREATED) ? JSON.treeToValue(saved.get(CREATED), Created.class) : Created.NOTHING;
            RequiredFields.check(record, CREATED + ".");
            if (record.remaining().isEmpty()) {
                return Optional.empty();
            }
            Leftovers left = new Leftovers(
                    file,
                    record,
                    JSON.treeToValue(saved.requiredAt("/spec/driver"), Settings.class),
                    saved.at("/spec/embedded").asBoolean());
            RequiredFields.check(left, "spec.");
            return Optional.of(left);
        });
    }

    /** The faults of a saved run that were not undone. Damage to its figures does not matter here. */
    public static List<FaultRecord> notUndone(Path file) throws IOException {
        return parse(file, saved -> {
            List<FaultRecord> left = new ArrayList<>();
            for (JsonNode fault : saved.path("faults")) {
                if (fault.hasNonNull("undo")) {
                    left.add(JSON.treeToValue(fault, FaultRecord.class));
                    RequiredFields.check(left.get(left.size() - 1), "faults.");
                }
            }
            return left;
        });
    }

    private interface Parser<T> {
        T parse(ObjectNode saved) throws IOException;
    }

    private static <T> T parse(Path file, Parser<T> parser) throws IOException {
        String cause = "bad JSON, or no formatVersion";
        try {
            if (FileSearch.hasKeys(file, "formatVersion")) {
                ObjectNode saved = (ObjectNode) JSON.readTree(file.toFile());
                int version = saved.path("formatVersion").asInt();
                if (version > RunResult.FORMAT_VERSION) {
                    throw new BadInputException(file + " has format version " + version + ", and this Brokerlab reads "
                            + RunResult.FORMAT_VERSION + "; use a newer Brokerlab");
                }
                return parser.parse(saved);
            }
        } catch (JsonProcessingException e) {
            cause = e instanceof JsonMappingException wrong && !wrong.getPath().isEmpty()
                    ? "a wrong value at "
                            + wrong.getPath().stream()
                                    .map(step -> Objects.toString(step.getFieldName(), "" + step.getIndex()))
                                    .collect(Collectors.joining("."))
                    : "bad JSON"
                            + (e.getLocation() == null
                                    ? ""
                                    : " at line " + e.getLocation().getLineNr());
        } catch (BadInputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            cause = e instanceof IllegalArgumentException
                    ? String.valueOf(e.getMessage())
                    : BenchmarkException.describe(e);
        }
        throw new IOException(file + " is damaged (" + cause + ")");
    }

    /** A kill may cut the last line short, and a power cut may blank any stretch. Such intervals stay empty. */
    private static Timeline readTimeline(Path file, Consumer<String> warnings) {
        Timeline.Builder timeline = new Timeline.Builder();
        long added = 0;
        long lostCharacters = 0;
        try (BufferedReader lines =
                new BufferedReader(new InputStreamReader(new FileInputStream(file.toFile()), StandardCharsets.UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                try {
                    Sample sample = JSON.readValue(line, Sample.class);
                    RequiredFields.check(sample, "");
                    long lost = Math.min(lostCharacters, Math.round(sample.start() / sample.seconds()) - added);
                    for (long i = 0; i < lost; i++, added++) {
                        timeline.add(new Sample(0, sample.seconds(), "", Map.of()));
                    }
                    timeline.add(sample);
                    added++;
                } catch (JsonProcessingException | RuntimeException e) {
                    if (lostCharacters == 0) {
                        warnings.accept(file + " is damaged at line " + (added + 1) + "; its sound lines are used");
                    }
                    lostCharacters += line.length() + 1;
                }
            }
        } catch (IOException e) {
            warnings.accept(file + " cannot be read: " + BenchmarkException.describe(e));
        }
        return timeline.build();
    }
}
