package io.openmessaging.benchmark.driver.kafka.jmx;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.driver.kafka.RecordedMetrics;
import java.util.List;
import org.junit.jupiter.api.Test;

class BrokerIntervalTest {
    @Test
    void gaugesComeFromTheIntervalAloneWhateverWentBefore() {
        RecordedMetrics metrics = new RecordedMetrics();
        new BrokerInterval(2, reading(100, 0), reading(102, 1)).reportGauges(metrics, List.of());

        assertThat(metrics.gauges)
                .containsEntry("broker.cpuPercent@broker-2", 25.0)
                .containsEntry("broker.networkIdlePercent@broker-2", 25.0)
                .containsEntry("broker.flushMs@broker-2", 5.0)
                .doesNotContainKey("broker.handlerIdlePercent@broker-2");
    }

    @Test
    void totalsThatFellAreOfAnotherProcess() {
        assertThat(new BrokerInterval(1, reading(100, 1), reading(102, 0)).spansRestart())
                .isTrue();
    }

    private static BrokerReading reading(long second, int steps) {
        long nanos = second * 1_000_000_000;
        return new BrokerReading()
                .put(BrokerBeans.CORES, 4, nanos)
                .put(BrokerBeans.CPU_NANOS, 9e10 + steps * 2e9, nanos)
                .put(BrokerBeans.NETWORK_IDLE_NANOS + "BUSY", steps * 5e8, nanos)
                .put(BrokerBeans.NETWORK_IDLE_NANOS + "UNUSED", steps * 2e9, nanos)
                .put(BrokerBeans.FLUSH, 1_000 + steps * 10.0, nanos)
                .put(BrokerBeans.FLUSH + BrokerBeans.MILLIS, 1_000 + steps * 50.0, nanos);
    }
}
