package io.openmessaging.benchmark.driver.tiered.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.driver.tiered.embedded.RunningStore;
import io.openmessaging.benchmark.driver.tiered.store.StorePreflight;
import io.openmessaging.benchmark.driver.tiered.store.StoreSettings;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.child.FreePorts;
import org.junit.jupiter.api.Test;

class S3ProxyIT extends StoreContractSuite {
    @Override
    Settings file() {
        return RunningStore.shared().file();
    }

    @Test
    void aDeadEndpointFailsPreflight() {
        assertRefused(
                fileWith("endpoint", "http://127.0.0.1:" + FreePorts.find(1).get(0)), "that the store is running");
    }

    @Test
    void withoutKeysTheDefaultChainSuppliesThem() {
        Settings store = file().section("store");
        System.setProperty("aws.accessKeyId", store.text("accessKey").orElseThrow());
        System.setProperty("aws.secretAccessKey", store.text("secretKey").orElseThrow());
        try {
            assertThat(StorePreflight.check(StoreSettings.of(file().with(
                                            "store", store.without("accessKey").without("secretKey"))))
                            .verdict())
                    .isEqualTo(Check.Verdict.PASS);
        } finally {
            System.clearProperty("aws.accessKeyId");
            System.clearProperty("aws.secretAccessKey");
        }
    }
}
