package io.openmessaging.benchmark.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Tally;
import io.openmessaging.benchmark.report.OmbLatency.Statistic;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.HdrHistogram.HistogramIterationValue;

/** OMB's result file: 62 fields in OMB's order, and no more, because OMB's own reader rejects any other. */
final class OmbJson {
    private static final int TICKS_PER_HALVING = 100;

    private final Map<String, DoubleStream.Builder> series = new HashMap<>();

    /** Keeps the window's figures and lets its histograms go. */
    void add(Tally window, long backlog) {
        add("publishRate", window.perSecond(Names.ACKNOWLEDGED));
        add("publishErrorRate", window.perSecond(Names.FAILED));
        add("consumeRate", window.perSecond(Names.RECEIVED) + window.perSecond(Names.DUPLICATED));
        add("backlog", (double) backlog);
        for (OmbLatency latency : OmbLatency.values()) {
            for (Statistic statistic : Statistic.values()) {
                add(latency.seriesField(statistic), latency.value(window.metrics(), statistic));
            }
        }
    }

    private void add(String field, double value) {
        series.computeIfAbsent(field, unused -> DoubleStream.builder()).add(value);
    }

    boolean isEmpty() {
        return series.isEmpty();
    }

    /** Can be called once. */
    void write(Path file, String name, String driver, MessagingWorkload workload, Metrics all) throws IOException {
        try (OutputStream out = new FileOutputStream(file.toFile());
                JsonGenerator json = new JsonFactory().createGenerator(out).useDefaultPrettyPrinter()) {
            json.writeStartObject();
            json.writeStringField("workload", name);
            json.writeStringField("driver", driver);
            json.writeNumberField("messageSize", workload.messageSize());
            json.writeNumberField("topics", workload.topics());
            json.writeNumberField("partitions", workload.partitionsPerTopic());
            json.writeNumberField("producersPerTopic", workload.producersPerTopic());
            json.writeNumberField("consumersPerTopic", workload.consumerPerSubscription());
            writeSeries(json, "publishRate", false);
            writeSeries(json, "publishErrorRate", false);
            writeSeries(json, "consumeRate", false);
            writeSeries(json, "backlog", true);
            writeSeries(json, OmbLatency.PUBLISH);
            writeSeries(json, OmbLatency.DELAY);
            writeAggregates(json, OmbLatency.PUBLISH, all);
            writeAggregates(json, OmbLatency.DELAY, all);
            writeQuantiles(json, OmbLatency.PUBLISH, all);
            writeQuantiles(json, OmbLatency.DELAY, all);
            writeSeries(json, OmbLatency.END_TO_END);
            writeQuantiles(json, OmbLatency.END_TO_END, all);
            writeAggregates(json, OmbLatency.END_TO_END, all);
            json.writeEndObject();
        }
    }

    private void writeSeries(JsonGenerator json, OmbLatency latency) throws IOException {
        for (Statistic statistic : Statistic.values()) {
            writeSeries(json, latency.seriesField(statistic), isWhole(latency, statistic));
        }
    }

    private void writeSeries(JsonGenerator json, String field, boolean whole) throws IOException {
        json.writeArrayFieldStart(field);
        for (double value :
                series.getOrDefault(field, DoubleStream.builder()).build().toArray()) {
            writeNumber(json, value, whole);
        }
        json.writeEndArray();
    }

    private static void writeAggregates(JsonGenerator json, OmbLatency latency, Metrics all) throws IOException {
        for (Statistic statistic : Statistic.values()) {
            json.writeFieldName(latency.aggregateField(statistic));
            writeNumber(json, latency.value(all, statistic), isWhole(latency, statistic));
        }
    }

    /** The key is the percentile reached, not the one asked for, so repeats collapse. */
    private static void writeQuantiles(JsonGenerator json, OmbLatency latency, Metrics all) throws IOException {
        Map<Double, Long> points = new TreeMap<>();
        all.histogram(latency.metric).ifPresent(micros -> {
            for (HistogramIterationValue point : micros.percentiles(TICKS_PER_HALVING)) {
                points.put(point.getPercentile(), point.getValueIteratedTo());
            }
        });
        json.writeObjectFieldStart(latency.quantilesField());
        for (Map.Entry<Double, Long> point : points.entrySet()) {
            json.writeFieldName(point.getKey().toString());
            writeNumber(json, point.getValue() / latency.microsPerUnit, latency == OmbLatency.DELAY);
        }
        json.writeEndObject();
    }

    private static boolean isWhole(OmbLatency latency, Statistic statistic) {
        return latency == OmbLatency.DELAY && statistic != Statistic.AVG;
    }

    private static void writeNumber(JsonGenerator json, double value, boolean whole) throws IOException {
        if (whole) {
            json.writeNumber(Math.round(value));
        } else {
            json.writeNumber(value);
        }
    }
}
