package io.openmessaging.benchmark.worker.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

final class PrometheusStatsTest {
    @Test
    void everyMetricIsServedAndCountersAddUpOverIntervals() throws IOException {
        Metrics interval = new Metrics();
        interval.count(Names.ACKNOWLEDGED, "msg", 3);
        interval.gauge("disk.busyPercent@a \"b\"/sda", "%", 40);
        interval.gauge("disk.busyPercent@a/sdb", "%", 50);
        interval.time(Names.SERVICE, 2_000_000);
        PrometheusStats exposition = new PrometheusStats(Clock.SYSTEM);
        exposition.add(interval);
        exposition.add(interval);

        byte[] body = exposition
                .serve(new Routes.Call("GET", "/metrics", null, "", new byte[0]))
                .body();

        assertThat(new String(body, StandardCharsets.UTF_8).lines())
                .contains(
                        "benchmark_producer_messages_sent 6.0",
                        "benchmark_consumer_bytes_recv 0.0",
                        "benchmark_producer_produce_latency{success=\"true\",quantile=\"0.5\"} 2.0",
                        "benchmark_producer_produce_latency_sum{success=\"true\"} 4.0",
                        "brokerlab_publish_messages_total 6.0",
                        "brokerlab_service_ms_count 2",
                        "brokerlab_disk_busy_percent{source=\"a \\\"b\\\"/sda\"} 40.0",
                        "brokerlab_disk_busy_percent{source=\"a/sdb\"} 50.0");
    }
}
