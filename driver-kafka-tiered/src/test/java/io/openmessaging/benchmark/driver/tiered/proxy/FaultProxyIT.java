package io.openmessaging.benchmark.driver.tiered.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.openmessaging.benchmark.driver.tiered.embedded.RunningStore;
import io.openmessaging.benchmark.driver.tiered.store.ObjectStore;
import io.openmessaging.benchmark.driver.tiered.store.StoreFailures;
import io.openmessaging.benchmark.driver.tiered.store.StoreSettings;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.Proof;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Through the embedded store, as a workload's faults arrive. */
class FaultProxyIT {
    private static final byte[] CONTENT = new byte[300_000];

    private final Service service = RunningStore.shared().service();
    private final ObjectStore store =
            ObjectStore.open(StoreSettings.of(RunningStore.shared().file()), "faults");

    @BeforeEach
    void putAnObject() {
        store.put("object", CONTENT);
    }

    @AfterEach
    void theStoreWorksAgainAfterTheFault() {
        try (store) {
            assertThat(store.get("object")).isEqualTo(CONTENT);
            store.empty();
        }
    }

    @Test
    void anOutageBreaksOpenConnectionsAndNewOnes() throws Exception {
        try (AutoCloseable outage = inject("{type: store-outage}")) {
            for (int attempt = 0; attempt < 3; attempt++) {
                assertThatThrownBy(() -> store.get("object")).hasRootCauseInstanceOf(IOException.class);
            }
        }
    }

    @Test
    void refusedRequestsNeverReachTheStore() throws Exception {
        try (AutoCloseable errors = inject("{type: store-errors, ratio: 1}")) {
            assertThatThrownBy(() -> store.put("object", new byte[2 << 20]))
                    .extracting(StoreFailures::cause)
                    .isEqualTo("HTTP 503 SlowDown");
            assertThatThrownBy(() -> store.delete("object"))
                    .extracting(StoreFailures::cause)
                    .isEqualTo("HTTP 503 SlowDown");
        }
    }

    @Test
    void aRatioRefusesSomeRequestsAndCountsThem() throws Exception {
        RemoteControl control = new RemoteControl(service.facts().get("faultControl"));
        long before = control.status().integer("refused").orElseThrow();
        int failed = 0;
        try (AutoCloseable errors = inject("{type: store-errors, ratio: 0.5}")) {
            for (int i = 0; i < 40; i++) {
                failed += org.assertj.core.api.Assertions.catchThrowable(() -> store.delete("none")) == null ? 0 : 1;
            }
        }
        assertThat(failed).isBetween(1, 39);
        assertThat(control.status().integer("refused")).contains(before + failed);
    }

    @Test
    void latencyDelaysEachRequest() throws Exception {
        try (AutoCloseable latency = inject("{type: store-latency, delay: 300ms}")) {
            long began = System.nanoTime();
            store.get("object");
            assertThat(Duration.ofNanos(System.nanoTime() - began)).isGreaterThanOrEqualTo(Duration.ofMillis(300));
        }
    }

    @Test
    void aBadAmountIsRefusedWithItsRange() {
        assertThatThrownBy(() -> inject("{type: store-errors, ratio: 5}")).hasMessageContaining("from 0 to 1");
    }

    private AutoCloseable inject(String entry) throws InterruptedException {
        FaultAction action = action(entry);
        action.begin();
        return () -> {
            action.end();
            assertThat(action.report(List.of()).proof().verdict()).isEqualTo(Proof.Verdict.HAPPENED);
        };
    }

    @Test
    void aFaultThatNoRequestRanIntoHadNoEffect() throws Exception {
        FaultAction errors = action("{type: store-errors}");
        errors.begin();
        errors.end();
        store.get("object");

        assertThat(errors.report(List.of()).proof().verdict()).isEqualTo(Proof.Verdict.NO_EFFECT);
    }

    private FaultAction action(String entry) {
        return new StoreFault(new RemoteControl(service.facts().get("faultControl")), Fault.of(Settings.parse(entry)));
    }
}
