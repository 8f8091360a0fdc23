package io.openmessaging.benchmark.driver.tiered.store;

import io.openmessaging.benchmark.spi.ServerKind;
import io.openmessaging.benchmark.spi.Settings;
import java.util.List;

/** The one object store whose process is known by name. */
public final class MinioProcess implements ServerKind {
    @Override
    public String name() {
        return "minio";
    }

    @Override
    public boolean isStorage() {
        return true;
    }

    @Override
    public boolean matches(String program, List<String> arguments) {
        return program.equals("minio");
    }

    @Override
    public boolean isStorageOf(Settings driverFile) {
        return driverFile.has("store");
    }
}
