package io.openmessaging.benchmark.driver.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NeedsLocalDockerTest {
    @Test
    void onlyASocketOnThisMachineCounts(@TempDir Path folder) throws IOException {
        Path socket = folder.resolve("docker.sock");
        assertThat(NeedsLocalDocker.whyNot("", List.of(socket)))
                .get()
                .asString()
                .contains(socket.toString());
        Files.createFile(socket);
        assertThat(NeedsLocalDocker.whyNot("", List.of(socket))).isEmpty();
        assertThat(NeedsLocalDocker.whyNot("unix://" + socket, List.of())).isEmpty();
        assertThat(NeedsLocalDocker.whyNot("tcp://docker.invalid:2375", List.of(socket)))
                .isPresent();
    }
}
