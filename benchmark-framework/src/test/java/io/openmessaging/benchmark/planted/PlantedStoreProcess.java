package io.openmessaging.benchmark.planted;

import io.openmessaging.benchmark.spi.ServerKind;
import io.openmessaging.benchmark.spi.Settings;
import java.util.List;

/** Stands in for a driver's object store. */
public final class PlantedStoreProcess implements ServerKind {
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
