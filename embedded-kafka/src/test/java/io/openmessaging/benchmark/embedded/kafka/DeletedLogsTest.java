package io.openmessaging.benchmark.embedded.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeletedLogsTest {
    @Test
    void seesAPartitionThatWaitsForRemovalAndNoLiveOne(@TempDir Path data) throws IOException {
        Files.createDirectories(data.resolve("broker-1/to-delete-0"));
        Files.createFile(data.resolve("lock"));
        assertThat(DeletedLogs.anyIn(List.of(data))).isFalse();

        Files.createDirectories(data.resolve("broker-2/orders-0.5f0c2d4e-delete"));
        assertThat(DeletedLogs.anyIn(List.of(data))).isTrue();
    }
}
