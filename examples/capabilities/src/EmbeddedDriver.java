package capabilities;

import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Embeddable;
import io.openmessaging.benchmark.spi.Settings;

/**
 * {@code Embeddable} gives {@code --embedded}: it asks for a server by kind, which a {@code ServiceProvider} service
 * starts. The provider declares the types of fault, and its {@code Service} has their actions, here for {@code faults:
 * [{type: freeze, at: 10s, for: 5s}]}. The server must listen on loopback and die with the run's JVM: {@code
 * spi.child} has {@code FreePorts}, {@code ChildJvm} and {@code ScratchFolder} for that.
 */
class EmbeddedDriver implements Embeddable {
    @Override
    public void prepare(Settings file, Demand demand, Preparations services) {
        services.prepare("myqueue", Settings.EMPTY);
    }

    @Override
    public Settings embed(Settings file, Demand demand, Services services) {
        return file.with("url", services.start("myqueue", Settings.EMPTY).address());
    }
}
