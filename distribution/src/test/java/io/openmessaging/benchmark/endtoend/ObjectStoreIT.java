package io.openmessaging.benchmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.openmessaging.benchmark.driver.tiered.embedded.EmbeddedStoreProvider;
import io.openmessaging.benchmark.driver.tiered.embedded.StoreEmbedding;
import io.openmessaging.benchmark.driver.tiered.store.ObjectStore;
import io.openmessaging.benchmark.driver.tiered.store.StoreSettings;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ObjectStoreIT {
    private static final String SMALL = " --set segmentSize=12MiB --set rangeSize=4MiB --set warmupFetches=2 ";

    @TempDir
    Path folder;

    @Test
    void tierFetchPrintsItsFiguresAndWritesNoFileForOmb() throws Exception {
        try (Launch launch = new Launch(
                folder,
                "--embedded -d driver-kafka-tiered/s3.yaml --set iterations=2 --set recordSize=2000000" + SMALL
                        + "workloads/tier-fetch.yaml")) {
            launch.assertExits(0);

            assertThat(launch.output())
                    .contains("This run will make about")
                    .containsPattern("fetch avg [\\d.,]+ ms, min [\\d.,]+ ms, max [\\d.,]+ ms \\(2 samples\\)");
            assertThat(launch.results().get(0).metric("fetch").traits()).contains(Metric.Trait.JUDGED);
            assertThat(launch.output()).contains("Standing in: S3Proxy");
            assertThat(launch.results().get(0).summary())
                    .containsKeys("fetch.MiBps", "upload.MiBps", "firstByte.p50Ms", "store.status.206");
            assertThat(launch.find(".*\\.json"))
                    .extracting(file -> file.getFileName().toString())
                    .containsExactlyInAnyOrder("run.json", "comparison.json");
            assertThat(launch.temporary()).isEmptyDirectory();
        }
    }

    @Test
    void ctrlCDeletesTheRunsObjectsAndNoOthers() throws Exception {
        List<Service> started = new ArrayList<>();
        Settings file = StoreEmbedding.embed(
                Settings.read(Installation.home()
                        .resolve("driver-kafka-tiered/s3.yaml")
                        .toFile()),
                0,
                (kind, request) -> {
                    started.add(new EmbeddedStoreProvider().start(request, folder));
                    return started.get(0);
                });
        Files.writeString(folder.resolve("mine.yaml"), file.toYaml());
        Settings wholeBucket = file.with("store", file.section("store").with("prefix", ""));
        try (Service service = started.get(0);
                ObjectStore store = ObjectStore.open(StoreSettings.of(wholeBucket), "brokerlab");
                Launch launch = new Launch(
                        folder,
                        "-d mine.yaml --set segments=1 --set concurrency=2 --set partSize=5MiB --set uploadInterval=50ms --warmup 0 --duration 10m"
                                + SMALL + "workloads/range-read.yaml")) {
            store.put("foreign", new byte[1]);
            await().atMost(Launch.PATIENCE)
                    .failFast(() -> assertThat(launch.process().isAlive())
                            .as(launch::output)
                            .isTrue())
                    .ignoreExceptions()
                    .until(() -> launch.results().get(0).figure("upload.count").isPresent());
            assertThat(store.list("")).hasSizeGreaterThan(1);

            new ProcessBuilder("sh", "-c", "kill -INT " + launch.process().pid())
                    .start()
                    .waitFor();

            RunResult result = launch.assertExits(130).results().get(0);
            assertThat(result.status()).isEqualTo(Status.INTERRUPTED);
            assertThat(store.list("")).containsExactly("foreign");
            assertThat(launch.output()
                            + Files.readString(launch.find("run.json").get(0)))
                    .doesNotContain(file.section("store").text("secretKey").orElseThrow());
        }
    }
}
