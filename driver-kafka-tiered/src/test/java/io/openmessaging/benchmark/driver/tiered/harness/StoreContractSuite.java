package io.openmessaging.benchmark.driver.tiered.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.openmessaging.benchmark.driver.tiered.store.ObjectStore;
import io.openmessaging.benchmark.driver.tiered.store.StorePreflight;
import io.openmessaging.benchmark.driver.tiered.store.StoreSettings;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Settings;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.http.apache5.ProxyConfiguration;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** What the harness does on any sound store. Each subclass brings one. */
abstract class StoreContractSuite {
    /** A driver file for a running store whose bucket exists. */
    abstract Settings file();

    Settings fileWith(String key, Object value) {
        return file().with("store", file().section("store").with(key, value));
    }

    /** A client that shares nothing with the one under test. */
    S3Client bystander() {
        StoreSettings store = StoreSettings.of(file());
        return S3Client.builder()
                .endpointOverride(store.endpoint().orElseThrow())
                .region(Region.of(store.region()))
                .forcePathStyle(true)
                .httpClientBuilder(Apache5HttpClient.builder()
                        .proxyConfiguration(ProxyConfiguration.builder()
                                .useEnvironmentVariableValues(false)
                                .build()))
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create(
                        store.accessKey().orElseThrow(), store.secretKey().orElseThrow())))
                .build();
    }

    @Test
    void storeCheckPassesAndItsCleanUpSparesForeignObjects() throws Exception {
        try (OperationRun check = new OperationRun(file(), "operation: store-check").perform(1);
                ObjectStore own = ObjectStore.open(StoreSettings.of(file()), check.run);
                ObjectStore neighbour = ObjectStore.open(StoreSettings.of(file()), check.run + "0")) {
            neighbour.put("foreign", new byte[] {7});
            assertThat(check.checks().values())
                    .hasSize(15)
                    .allSatisfy(clause ->
                            assertThat(clause.verdict()).as(clause.toString()).isEqualTo(Check.Verdict.PASS));
            assertThat(check.counts.get("store.requests")).isCloseTo(StoreContract.REQUESTS, withinPercentage(2));
            assertThat(own.list("")).isNotEmpty();

            check.driver.deleteRun(check.run);

            assertThat(own.list("")).isEmpty();
            assertThat(neighbour.get("foreign")).containsExactly(7);
        }
    }

    @ParameterizedTest
    @CsvSource({"crc32, true", "when-required, false", "legacy-md5, true"})
    void tierFetchMakesTheRequestsThatItAnnounces(String checksums, boolean chunked) throws Exception {
        Settings file = file().with(
                        "store",
                        file().section("store").with("checksums", checksums).with("chunkedEncoding", chunked));
        String keys =
                "operation: tier-fetch, iterations: 1, recordSize: 500000, segmentSize: 6MiB, rangeSize: 2MB, chunkSize: 700KB, partSize: 5MiB, warmupFetches: 2";
        try (OperationRun fetch = new OperationRun(file, keys).perform(1)) {
            fetch.driver.deleteRun(fetch.run);

            assertThat(fetch.errors).isEmpty();
            assertThat(fetch.counts)
                    .contains(
                            entry("upload", 1L),
                            entry("fetch.bytes", 2_000_000L),
                            entry("firstByte", 1L),
                            entry("store.status.206", 9L + 2 * SegmentSizes.SMALL_READS_PER_WARM_UP),
                            entry("store.retries", 0L));
            assertThat(new TierFetch().estimate(OperationRun.workload(keys), 1))
                    .contains("about " + fetch.counts.get("store.requests") + " requests (11.4 MiB up, 5.7 MiB down).");
        }
    }

    @Test
    void rangeReadTellsFirstReadsFromRepeatsAndKeepsOneBackgroundSegment() throws Exception {
        try (OperationRun read = new OperationRun(
                                file(), "operation: range-read, segments: 2, uploadInterval: 1s, " + OperationRun.SMALL)
                        .perform(11);
                ObjectStore own = ObjectStore.open(StoreSettings.of(file()), read.run)) {
            for (int i = 0; i < 3; i++) {
                read.operation.performInBackground(read);
            }

            assertThat(read.counts)
                    .contains(
                            entry("firstFetch", 8L),
                            entry("repeatFetch", 3L),
                            entry("delivered", 11 * 204_800L),
                            entry("upload", 3L),
                            entry("delete", 2L));
            assertThat(own.list("worker-0/background"))
                    .containsExactly("worker-0/background-2.index", "worker-0/background-2.log");
        }
    }

    @Test
    void aWarmUpOfRangeReadsLeavesEveryFirstRead() throws Exception {
        try (OperationRun read =
                new OperationRun(file(), "operation: range-read, segments: 2, " + OperationRun.SMALL).perform(0)) {
            read.operation.warmingUp(true);
            for (int i = 0; i < 10; i++) {
                read.operation.perform(read);
            }
            // The spare segment has half as many ranges as the two that are measured.
            assertThat(read.counts).contains(entry("firstFetch", 4L));
            read.counts.clear();

            read.operation.warmingUp(false);
            for (int i = 0; i < 11; i++) {
                read.operation.perform(read);
            }

            assertThat(read.counts).contains(entry("firstFetch", 8L), entry("repeatFetch", 3L));
        }
    }

    @Test
    void anInterruptedUploadIsAborted() {
        String run = "run-" + UUID.randomUUID();
        StoreSettings settings = StoreSettings.of(file());
        byte[] bytes = new byte[6 << 20];
        try (S3Client bystander = bystander();
                ObjectStore store = ObjectStore.open(settings, run)) {
            Supplier<Integer> unfinished = () -> bystander
                    .listMultipartUploads(
                            list -> list.bucket(settings.bucket()).prefix(settings.prefix() + run + "/cut"))
                    .uploads()
                    .size();
            AtomicInteger halfWay = new AtomicInteger();
            ObjectStore.Content interrupting = (first, length) -> {
                if (first > 0 && halfWay.get() == 0) {
                    halfWay.set(unfinished.get());
                    Thread.currentThread().interrupt();
                }
                return ObjectStore.Content.of(bytes).open(first, length);
            };

            assertThatThrownBy(() -> store.putInParts("cut", interrupting, bytes.length, 5 << 20))
                    .isInstanceOf(RuntimeException.class);

            assertThat(Thread.interrupted()).isTrue();
            assertThat(halfWay).hasValue(1);
            assertThat(unfinished.get()).isZero();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "accessKey, nobody, store.accessKey",
        "secretKey, wrong-secret, store.secretKey",
        "bucket, no-such-bucket, store.bucket"
    })
    void aWrongSettingFailsPreflightWithItsCause(String key, String value, String cause) {
        assertThat(StorePreflight.check(StoreSettings.of(file())).verdict()).isEqualTo(Check.Verdict.PASS);
        assertRefused(fileWith(key, value), cause);
    }

    static void assertRefused(Settings file, String cause) {
        Check check = new S3Driver().preflight(file, Demand.MINIMAL).get(0);

        assertThat(check.verdict()).isEqualTo(Check.Verdict.FAIL);
        assertThat(check.detail()).contains(cause);
    }
}
