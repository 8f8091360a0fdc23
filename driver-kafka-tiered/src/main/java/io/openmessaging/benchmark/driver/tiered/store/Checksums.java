package io.openmessaging.benchmark.driver.tiered.store;

import io.openmessaging.benchmark.spi.BenchmarkException;
import java.util.Arrays;

/** Which checksums go with requests. Stores from before 2025 may refuse the CRC32 that the SDK sends by default. */
public enum Checksums {
    CRC32("crc32"),
    WHEN_REQUIRED("when-required"),
    /** Also sends Content-MD5 where a checksum is required, which is all that old stores take for a batch delete. */
    LEGACY_MD5("legacy-md5");

    private final String key;

    Checksums(String key) {
        this.key = key;
    }

    /** As a driver file spells it. */
    public String key() {
        return key;
    }

    static Checksums of(String key) {
        return Arrays.stream(values())
                .filter(choice -> choice.key.equals(key))
                .findFirst()
                .orElseThrow(() -> new BenchmarkException("store.checksums: '" + key + "' is not a known choice"));
    }
}
