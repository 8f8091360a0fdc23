package io.openmessaging.benchmark.driver.tiered.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class S3DriverTest {
    private static final Settings STORE = Settings.parse("{endpoint: 'http://127.0.0.1:1', bucket: b}");

    @ParameterizedTest
    @CsvSource({
        "endpoint, minio:9000, store.endpoint",
        "endpoint, http://minio:9000/bucket, store.endpoint",
        "endpoint, '', store.region",
        "bucket, s3://b, store.bucket",
        "prefix, a/../b, store.prefix",
        "accessKey, a, store.secretKey",
        "sessionToken, t, store.sessionToken",
        "retries, -1, store.retries",
        "timeout, 0, store.timeout"
    })
    void aBadStoreKeyIsNamed(String key, String value, String blamed) {
        assertThat(new S3Driver().validate(Settings.EMPTY.with("store", STORE.with(key, value)), Demand.MINIMAL))
                .extracting(Problem::key)
                .containsExactly(blamed);
    }

    @Test
    void aWorkloadOfMessagesIsRefused() {
        assertThat(new S3Driver().validate(Settings.EMPTY.with("store", STORE), new Demand(1, 1, 1, 1, 1024, 0)))
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains("no messages");
    }

    @ParameterizedTest
    @CsvSource({
        "rangeSize, 1048576, raise segmentSize",
        "segmentSize, 2147483648, Kafka's limit",
        "partSize, 1000, 5MiB",
        "recordSize, 0, out of range",
        "segments, 999999, fewer segments"
    })
    void aBadSizeIsRefusedWithItsFix(String key, long value, String fix) {
        Settings workload = OperationRun.workload("segments: 1, " + OperationRun.SMALL);

        assertThat(new RangeRead().validate(workload)).isEmpty();
        assertThat(new RangeRead().validate(workload.with(key, value)))
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains(fix);
    }

    @Test
    void rangesThatCannotFitInTheHeapAreRefused() {
        Check room = new TierFetch()
                .checkHost(OperationRun.workload(
                        "concurrency: 4000, recordSize: 500, segmentSize: 1GiB, rangeSize: 500MiB, warmupFetches: 0"))
                .get(0);

        assertThat(room.verdict()).isEqualTo(Check.Verdict.FAIL);
        assertThat(room.detail()).contains("HEAP_OPTS");
    }
}
