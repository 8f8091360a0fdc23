package io.openmessaging.benchmark.driver.tiered.embedded;

import io.openmessaging.benchmark.driver.tiered.proxy.StoreFault;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.ServiceProvider;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.fault.FaultType;
import java.nio.file.Path;
import java.util.List;

/** Starts a fresh object store on this machine. {@link StoreEmbedding} writes the request. */
public final class EmbeddedStoreProvider implements ServiceProvider {
    static final String KIND = "s3";

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public List<FaultType> faultTypes() {
        return StoreFault.TYPES;
    }

    @Override
    public Service start(Settings request, Path logs) {
        return EmbeddedStore.start(request, logs);
    }
}
