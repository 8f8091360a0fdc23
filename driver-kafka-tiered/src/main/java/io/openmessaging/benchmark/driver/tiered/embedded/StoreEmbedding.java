package io.openmessaging.benchmark.driver.tiered.embedded;

import io.openmessaging.benchmark.driver.tiered.store.StoreSettings;
import io.openmessaging.benchmark.spi.Embeddable;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.child.DataFolder;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Starts an embedded store for a driver file, and points the file at it and at nothing else. */
public final class StoreEmbedding {
    /** Goes in the file's {@code embedded:} section. */
    public static final Key STORE_DIR = Key.of(
                    "storeDir",
                    Key.Type.TEXT,
                    "An existing folder for the embedded store's objects. Default: the system's temporary folder.")
            .harmless();

    private static final List<String> KEPT = List.of("prefix", "checksums", "chunkedEncoding", "retries", "timeout");
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final Settings ACCESS =
            new Settings(Map.of("bucket", "brokerlab", "accessKey", randomText(), "secretKey", randomText()));

    private StoreEmbedding() {}

    /**
     * The file with its {@code store:} section replaced.
     *
     * @param storedBytes the most that the store will hold at once; 0 when unknown
     */
    public static Settings embed(Settings file, long storedBytes, Embeddable.Services services) {
        Settings request = ACCESS.with(EmbeddedStore.STORED_BYTES, storedBytes)
                .with(
                        STORE_DIR.name(),
                        file.section("embedded")
                                .text(STORE_DIR.name())
                                .orElseGet(() -> DataFolder.byDefault().toString()));
        Service service = services.start(EmbeddedStoreProvider.KIND, request);

        Map<String, Object> store =
                new LinkedHashMap<>(file.section(StoreSettings.SECTION).asMap());
        store.keySet().retainAll(KEPT);
        store.putAll(ACCESS.with("endpoint", service.address()).asMap());
        return file.with(StoreSettings.SECTION, store);
    }

    /** Names the service ahead of its start, so that it may be given faults. */
    public static void prepare(Embeddable.Preparations services) {
        services.prepare(EmbeddedStoreProvider.KIND, Settings.EMPTY);
    }

    private static String randomText() {
        byte[] bytes = new byte[16];
        RANDOM.nextBytes(bytes);
        // Starts with a letter, so that no YAML reader takes it for a number.
        return "k" + HexFormat.of().formatHex(bytes);
    }
}
