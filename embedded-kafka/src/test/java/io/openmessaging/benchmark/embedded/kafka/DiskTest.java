package io.openmessaging.benchmark.embedded.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.child.Disk;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiskTest {
    private static final long GIB = 1L << 30;
    private static final long SECOND = 1_000_000_000;

    private final AtomicLong free = new AtomicLong(50 * GIB);
    private final Disk disk = new Disk(Path.of("/data"), 100 * GIB, free::get, 0);

    @ParameterizedTest
    @ValueSource(longs = {1L << 20, 200L << 20, 3L << 30})
    void theWarningLeavesSecondsToStopButDoesNotComeEarly(long bytesPerSecond) {
        long now = 0;
        do {
            free.addAndGet(-bytesPerSecond);
            now += SECOND;
        } while (disk.aboutToFill(now, "embedded.logDirs").isEmpty() && free.get() > 0);

        assertThat(free.get()).isBetween(GIB + 3 * bytesPerSecond, GIB + 4 * bytesPerSecond);
        assertThat(disk.aboutToFill(now, "embedded.logDirs").orElseThrow())
                .contains("/data", "about to fill", "embedded.logDirs");
    }

    @Test
    void oneBurstBetweenTwoQuickLooksIsNotASpeed() {
        free.addAndGet(-GIB);

        assertThat(disk.aboutToFill(SECOND / 100, "embedded.logDirs")).isEmpty();
    }

    @Test
    void aSmallEmptyDiskIsUsable() {
        assertThat(new Disk(Path.of("/small"), GIB / 2, () -> GIB / 2, 0).aboutToFill(SECOND, "embedded.logDirs"))
                .isEmpty();
    }

    @Test
    void everyReplicaMustFit() {
        DiskRoom.require(List.of(disk), request(2, ""));
        DiskRoom.require(List.of(disk, disk), request(3, ""));

        assertThatThrownBy(() -> DiskRoom.require(List.of(disk), request(3, "")))
                .hasMessageContaining("60.0 GiB (20.0 GiB x 3 replicas)")
                .hasMessageContaining("room for 49.0 GiB");
    }

    @Test
    void onlyBoundedRetentionLetsALargerRunStart() {
        DiskRoom.require(List.of(disk), request(3, "log.retention.bytes=1000000"));

        assertThatThrownBy(() -> DiskRoom.require(List.of(disk), request(3, "log.retention.bytes=-1")))
                .hasMessageContaining("room for");
    }

    private static ClusterRequest request(int replicas, String brokerConfig) {
        return ClusterRequest.of(new Settings(
                Map.of("replicationFactor", replicas, "payloadBytes", 20 * GIB, "brokerConfig", brokerConfig)));
    }
}
