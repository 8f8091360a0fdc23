package io.openmessaging.benchmark.driver.tiered.harness;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.testcontainers.containers.GenericContainer;

/** On MinIO in Docker. It pulls an image, so it runs only when one is named. */
@EnabledIfSystemProperty(named = "minio.image", matches = ".+", disabledReason = "needs Docker and -Dminio.image=IMAGE")
class MinioContainerIT extends MinioSuite {
    private static final int PORT = 9000;

    private GenericContainer<?> minio;

    @BeforeAll
    void start() {
        minio = new GenericContainer<>(System.getProperty("minio.image"))
                .withEnv(ENVIRONMENT)
                .withCommand("server", "/data")
                .withExposedPorts(PORT);
        minio.start();
        createBucketAt("http://" + minio.getHost() + ":" + minio.getMappedPort(PORT));
    }

    @AfterAll
    void stop() {
        minio.stop();
    }
}
