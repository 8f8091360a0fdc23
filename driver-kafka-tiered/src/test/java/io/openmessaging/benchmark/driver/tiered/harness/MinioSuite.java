package io.openmessaging.benchmark.driver.tiered.harness;

import static org.awaitility.Awaitility.await;

import io.openmessaging.benchmark.spi.Settings;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import software.amazon.awssdk.services.s3.S3Client;

/** The contract on real MinIO, however that is started. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class MinioSuite extends StoreContractSuite {
    private static final String REGION = "eu-test-1";
    private static final String SECRET = UUID.randomUUID().toString();

    static final Map<String, String> ENVIRONMENT = Map.of(
            "MINIO_ROOT_USER",
            "tester",
            "MINIO_ROOT_PASSWORD",
            SECRET,
            "MINIO_SITE_REGION",
            REGION,
            "MINIO_UPDATE",
            "off",
            "MINIO_BROWSER",
            "off");

    private String endpoint;

    void createBucketAt(String address) {
        endpoint = address;
        try (S3Client client = bystander()) {
            await().atMost(Duration.ofMinutes(1)).ignoreExceptions().until(() -> client.listBuckets() != null);
            client.createBucket(create -> create.bucket("contract"));
        }
    }

    @Override
    Settings file() {
        return Settings.EMPTY.with(
                "store",
                Map.of(
                        "endpoint",
                        endpoint,
                        "bucket",
                        "contract",
                        "region",
                        REGION,
                        "accessKey",
                        "tester",
                        "secretKey",
                        SECRET));
    }

    @Test
    void aWrongRegionFailsPreflightWithTheRightOne() {
        assertRefused(fileWith("region", "us-west-2"), REGION);
    }
}
