package io.openmessaging.benchmark.report.omb;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.report.terminal.Logging;
import io.openmessaging.benchmark.result.WholeFile;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.text.Numbers;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** OMB's {@code --csv}: a row of rates for each of its result files in a folder. */
public final class OmbCsv {
    private static final Logger LOG = LoggerFactory.getLogger(Logging.BENCHMARK);
    private static final String HEADER = "topics,partitions,message-size,producers-per-topic,consumers-per-topic,"
            + "prod-rate-min,prod-rate-avg,prod-rate-std-dev,prod-rate-max,"
            + "con-rate-min,con-rate-avg,con-rate-std-dev,con-rate-max,";

    private OmbCsv() {}

    /**
     * Writes {@code results-<epoch seconds>.csv} in the folder {@code into}, and returns its path. Files that are
     * skipped are named in the log.
     */
    public static Path export(Path folder, Path into) {
        if (!Files.isDirectory(folder)) {
            throw new BenchmarkException(
                    "--csv: " + folder + " is not a folder; name the folder that holds the results");
        }
        try {
            List<Row> rows = read(Files.isDirectory(folder.resolve("omb")) ? folder.resolve("omb") : folder);
            if (rows.isEmpty()) {
                throw new BenchmarkException("--csv: " + folder + " holds no result in OMB's JSON format");
            }
            rows.sort(Comparator.comparingLong(Row::messageSize)
                    .thenComparingLong(Row::topics)
                    .thenComparingLong(Row::partitions));
            Files.createDirectories(into.toAbsolutePath());
            String text = rows.stream().map(Row::text).collect(Collectors.joining("\n", HEADER + "\n", "\n"));
            return WholeFile.writeNew(
                    into, "results-" + Instant.now().getEpochSecond(), ".csv", text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new BenchmarkException("--csv: " + BenchmarkException.describe(e), e);
        }
    }

    private static List<Row> read(Path folder) throws IOException {
        ObjectMapper json = new ObjectMapper();
        List<Row> rows = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".json"))
                    .sorted()
                    .toList()) {
                try {
                    JsonNode result = OmbFiles.holdsResult(file) ? json.readTree(file.toFile()) : json.missingNode();
                    if (isResult(result)) {
                        rows.add(Row.of(result));
                    } else {
                        LOG.warn("Skipped {}: it is not a result in OMB's format", file);
                    }
                } catch (IOException e) {
                    LOG.warn("Skipped {}: it cannot be read as JSON", file);
                }
            }
        }
        return rows;
    }

    public static boolean isResult(JsonNode file) {
        return file.path("publishRate").isArray() && file.path("consumeRate").isArray();
    }

    private record Row(long messageSize, long topics, long partitions, String text) {
        static Row of(JsonNode result) {
            // Older forks do not record the workload's shape; their cells stay empty.
            String shape = Stream.of("topics", "partitions", "messageSize", "producersPerTopic", "consumersPerTopic")
                    .map(field ->
                            result.path(field).isNumber() ? result.path(field).asText() : "")
                    .collect(Collectors.joining(","));
            return new Row(
                    result.path("messageSize").asLong(),
                    result.path("topics").asLong(),
                    result.path("partitions").asLong(),
                    shape + "," + rates(result.path("publishRate")) + "," + rates(result.path("consumeRate")));
        }

        private static String rates(JsonNode series) {
            double[] rates =
                    series.valueStream().mapToDouble(JsonNode::asDouble).toArray();
            if (rates.length == 0) {
                return ",,,";
            }
            DoubleSummaryStatistics all = Arrays.stream(rates).summaryStatistics();
            double variance = Arrays.stream(rates)
                            .map(rate -> Math.pow(rate - all.getAverage(), 2))
                            .sum()
                    / rates.length;
            return String.join(
                    ",",
                    rounded(Arrays.stream(rates).filter(rate -> rate > 0).min().orElse(0), 0),
                    rounded(all.getAverage(), 0),
                    rounded(Math.sqrt(variance), 2),
                    rounded(all.getMax(), 0));
        }

        private static String rounded(double value, int decimals) {
            return Numbers.exact(BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_EVEN));
        }
    }
}
