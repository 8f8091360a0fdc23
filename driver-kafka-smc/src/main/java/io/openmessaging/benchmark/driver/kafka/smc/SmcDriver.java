package io.openmessaging.benchmark.driver.kafka.smc;

import io.openmessaging.benchmark.spi.Embeddable;
import io.openmessaging.benchmark.spi.Monitored;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Settings;

/** What a driver on SMC does before a run and on monitors, whichever clients it has. */
interface SmcDriver extends Embeddable, Monitored {
    @Override
    default void checkHost(Settings file) {
        new SmcTransport(file).usesSmcHere();
    }

    @Override
    default String monitorCheck() {
        return TransportCheck.NAME;
    }

    @Override
    default Probe monitorProbe(Settings file) {
        return new SmcTransport(file).monitorProbe();
    }
}
