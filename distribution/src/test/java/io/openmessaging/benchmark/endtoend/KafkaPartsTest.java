package io.openmessaging.benchmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver;
import io.openmessaging.benchmark.driver.kafka.smc.SmcKafkaWireDriver;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KafkaPartsTest {
    private final KafkaBenchmarkDriver driver = new KafkaBenchmarkDriver();

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "client: wire, tiering: {}, transport: smc, jmx: 'a:1', topicConfig: flush.messages=1 | |",
                "groupType: share, transport: smc-r | |",
                "requestsPerTransaction: 5, transport: tcp | |",
                "client: wire, groupType: share | groupType | join no group",
                "client: wire, requestsPerTransaction: 5 | requestsPerTransaction | no transactions",
                "tiering: {}, groupType: share | groupType | by their offsets",
                "allowFallback: true | allowFallback | without transport",
                "store: {bucket: b} | store.bucket | without tiering",
                "embedded: {realStore: true} | embedded.realStore | without tiering"
            })
    void partsCombineOrAreRefusedWithTheReason(String keys, String key, String reason) {
        List<Problem> problems = driver.validate(Settings.parse("{" + keys + "}"), Demand.MINIMAL);

        assertThat(problems).hasSize(key == null ? 0 : 1).allSatisfy(problem -> {
            assertThat(problem.fatal()).isTrue();
            assertThat(problem.key()).isEqualTo(key);
            assertThat(problem.message()).contains(reason);
        });
    }

    @Test
    void monitorsSeeTheFileOnlyWhenAPartNeedsThem() {
        assertThat(driver.needsMonitors(Settings.parse("{client: wire, tiering: {}}")))
                .isFalse();
        assertThat(driver.needsMonitors(Settings.parse("transport: tcp"))).isTrue();
        assertThat(new SmcKafkaWireDriver().needsMonitors(Settings.EMPTY)).isTrue();
    }
}
