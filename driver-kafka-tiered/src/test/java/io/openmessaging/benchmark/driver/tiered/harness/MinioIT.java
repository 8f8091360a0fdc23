package io.openmessaging.benchmark.driver.tiered.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.openmessaging.benchmark.spi.child.FreePorts;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** On the {@code minio} program of this machine. */
class MinioIT extends MinioSuite {
    private Process minio;

    @BeforeAll
    void start(@TempDir Path folder) throws IOException {
        Optional<Path> program = Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .map(entry -> Path.of(entry, "minio"))
                .filter(Files::isExecutable)
                .findFirst();
        if (System.getenv("BROKERLAB_REQUIRE_MINIO") != null) {
            assertThat(program).as("minio on the PATH").isPresent();
        }
        assumeTrue(program.isPresent(), "minio is not on the PATH; conda-forge has it as minio-server");
        String address = FreePorts.HOST + ":" + FreePorts.find(1).get(0);
        ProcessBuilder builder = new ProcessBuilder(
                        program.get().toString(),
                        "server",
                        "--quiet",
                        "--address",
                        address,
                        "--certs-dir",
                        folder.resolve("certs").toString(),
                        folder.resolve("data").toString())
                .redirectErrorStream(true)
                .redirectOutput(new File("target/minio.log"));
        builder.environment().putAll(ENVIRONMENT);
        minio = builder.start();
        createBucketAt("http://" + address);
    }

    @AfterAll
    void stop() {
        if (minio != null) {
            minio.destroyForcibly().onExit().join();
        }
    }
}
