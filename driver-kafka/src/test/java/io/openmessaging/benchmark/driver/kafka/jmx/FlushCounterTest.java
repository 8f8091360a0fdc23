package io.openmessaging.benchmark.driver.kafka.jmx;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.spi.Check;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.MBeanServerConnection;
import javax.management.remote.JMXConnector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlushCounterTest {
    private final Map<String, Double> attributes = new HashMap<>(Map.of("Count", 0.0, "log-end-offset", 0.0));

    /** 30 s of flush.ms=1000 on one partition, while the metadata log grew by two records a second. */
    @ParameterizedTest
    @CsvSource({"false, 28, PASS", "false, 0, FAIL", "true, 88, PASS", "true, 60, FAIL"})
    void onlyAControllersMetadataLogIsTakenToFlush(boolean controller, double flushes, Check.Verdict verdict)
            throws IOException {
        JmxConnection node = node(controller);
        FlushCounter counter = new FlushCounter(List.of("t"));
        counter.start(node);
        attributes.putAll(Map.of("Count", flushes, "log-end-offset", 60.0));

        FlushCounts read = counter.sinceStart(1, node, false);

        FlushCounts loaded =
                new FlushCounts(1, read.flushes(), 1, read.metadataRecords(), 3_000, 3_000, 3e6, 30, false, false);
        FlushCheck check = new FlushCheck(
                new FlushPolicy(FlushPolicy.NEVER, 1_000), Map.of(), 100L, 1, 1, 1, 1, true, List.of(loaded));
        assertThat(check.judge().map(Check::verdict)).contains(verdict);
    }

    @Test
    void countsThatARestartCutShortSaySo() throws IOException {
        JmxConnection node = node(false);
        FlushCounter counter = new FlushCounter(List.of("t"));
        counter.start(node);
        attributes.put("Count", 900.0);
        assertThat(detail(counter.sinceStart(2, node, false)))
                .contains("900 flushes")
                .doesNotContain("restart");

        attributes.putAll(Map.of("StartTime", 5.0, "Count", 0.0));
        counter.start(node);
        attributes.put("Count", 40.0);

        assertThat(detail(counter.sinceStart(2, node, false)))
                .contains("40 flushes", "not counting what broker-2 did before restarting");
    }

    private static String detail(FlushCounts counts) {
        return new FlushCheck(new FlushPolicy(1, FlushPolicy.NEVER), Map.of(), 100L, 1, 1, 1, 1, true, List.of(counts))
                .judge()
                .orElseThrow()
                .detail();
    }

    private JmxConnection node(boolean controller) throws IOException {
        MBeanServerConnection beans = fake(MBeanServerConnection.class, (self, method, arguments) -> {
            if (method.getName().equals("queryNames")) {
                return controller && arguments[0].toString().contains("ControllerServer")
                        ? Set.of(arguments[0])
                        : Set.of();
            }
            return new AttributeList(Stream.of((String[]) arguments[1])
                    .map(name -> new Attribute(name, attributes.get(name)))
                    .toList());
        });
        return new JmxConnection(fake(JMXConnector.class, (self, method, arguments) -> beans));
    }

    private static <T> T fake(Class<T> type, InvocationHandler answers) {
        return type.cast(
                Proxy.newProxyInstance(FlushCounterTest.class.getClassLoader(), new Class<?>[] {type}, answers));
    }
}
