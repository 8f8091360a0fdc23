package io.openmessaging.benchmark.driver.kafka.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Settings;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeapCheckTest {
    private static final KafkaDriverFile FILE = new KafkaDriverFile(
            Settings.parse("{producerConfig: batch.size=1048576, consumerConfig: max.partition.fetch.bytes=10485760}"));

    @ParameterizedTest
    @CsvSource({
        "1000,  100, 100, false,     0, 2048, PASS",
        "   1,  100, 300, true,      0, 2048, PASS",
        "10000,   4,   4, true,  99999, 2048, PASS",
        "1000,  100, 100, false,     0,  512, WARN",
        "1000,  100, 100, true,      0, 2048, WARN",
        "1000,    1, 100, false, 99999, 2048, WARN",
        " 100,  100,   4, false,     0,  256, FAIL",
        "   1, 5000,   0, false,     0, 2048, FAIL"
    })
    void onlyBuffersThatCanOutgrowTheHeapAreRemarkedOnAndTheAdvisedHeapHoldsThem(
            int partitions,
            int producers,
            int consumers,
            boolean keyed,
            long backlogMiB,
            long heapMiB,
            Check.Verdict verdict) {
        Demand demand =
                new Demand(1, partitions, producers, consumers, 1024, 0, keyed, backlogMiB << 20, Settings.EMPTY);
        Check check = HeapCheck.of(FILE, demand, heapMiB << 20);

        assertThat(check.verdict()).as(check.detail()).isEqualTo(verdict);
        if (verdict != Check.Verdict.PASS) {
            long advised = Long.parseLong(check.detail().replaceAll(".*HEAP_OPTS=-Xmx(\\d+)g.*", "$1"));
            assertThat(HeapCheck.of(FILE, demand, advised << 30).verdict()).isEqualTo(Check.Verdict.PASS);
        }
    }
}
