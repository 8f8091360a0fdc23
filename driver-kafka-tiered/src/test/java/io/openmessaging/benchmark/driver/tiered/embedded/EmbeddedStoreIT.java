package io.openmessaging.benchmark.driver.tiered.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.openmessaging.benchmark.driver.tiered.store.ObjectStore;
import io.openmessaging.benchmark.driver.tiered.store.StorePreflight;
import io.openmessaging.benchmark.driver.tiered.store.StoreSettings;
import io.openmessaging.benchmark.spi.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedStoreIT {
    @TempDir
    Path folder;

    @Test
    void itServesOnlyItsOwnKeysReportsItsDeathAndLeavesNothingBehind() throws IOException {
        Settings file = inFolder(folder)
                .with("store", Map.of("endpoint", "https://store.invalid", "sessionToken", "real", "prefix", "mine"));
        try (RunningStore running = RunningStore.start(file, 0);
                ObjectStore store = ObjectStore.open(StoreSettings.of(running.file()), "run")) {
            Settings section = running.file().section("store");
            store.put("a", new byte[] {1, 2, 3});

            assertThat(store.get("a")).containsExactly(1, 2, 3);
            assertThat(store.location()).isEqualTo("s3://brokerlab/mine/run/");
            assertThat(section.has("sessionToken")).isFalse();
            assertThat(running.service().address()).startsWith("http://127.0.0.1:");
            assertThat(running.service().facts().toString())
                    .contains("S3Proxy 4")
                    .doesNotContain(section.text("secretKey").orElseThrow());
            assertThat(StorePreflight.check(StoreSettings.of(file.with("store", section.with("secretKey", "guess"))))
                            .detail())
                    .contains("store.secretKey");
            assertThat(running.service().failure()).isEmpty();

            ProcessHandle.of(Long.parseLong(running.service().facts().get("store.pid")))
                    .orElseThrow()
                    .destroyForcibly();
            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(() -> assertThat(running.service().failure().orElse(""))
                            .contains("The embedded store", "SIGKILL"));
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aRunThatCannotFitIsRefused() {
        assertThatThrownBy(() -> RunningStore.start(inFolder(folder), 1L << 60))
                .hasMessageContainingAll("has room for", "embedded.storeDir");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aMissingFolderIsRefused() {
        assertThatThrownBy(() -> RunningStore.start(inFolder(folder.resolve("none")), 0))
                .hasMessageContaining("create it");
    }

    private static Settings inFolder(Path folder) {
        return Settings.EMPTY.with("embedded", Map.of("storeDir", folder.toString()));
    }
}
