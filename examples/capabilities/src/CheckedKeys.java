package capabilities;

import io.openmessaging.benchmark.spi.Configurable;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.TypedKey;
import java.util.List;

/**
 * {@code Configurable} has the file checked before the run, with lines and suggestions. Read a key with {@code
 * Settings.read(file).get(URL)}. A file that lacks a {@code required()} key is refused with status 2, except under
 * {@code --embedded}. A text or a property is hidden in results, logs and reports unless its key is {@code
 * harmless()}. Its {@code commandConfigKey} enables {@code --command-config}, and {@code withPaths} names the local
 * files that workers should be sent.
 */
class CheckedKeys implements Configurable {
    static final TypedKey<String> URL =
            Key.text("url", "The server").orElse("localhost:7000").harmless();
    static final TypedKey<String> TOKEN = Key.text("token", "Logs in").required(); // saved as a fingerprint
    static final TypedKey<Long> COPIES =
            Key.integer("copies", "Replicas").orElse(1).between(1, 9);

    @Override
    public List<Key> keys() {
        return List.of(URL, TOKEN, COPIES);
    }

    @Override
    public List<Problem> validate(Settings file, Demand demand) {
        return demand.messageSize() <= 1 << 20
                ? List.of()
                : List.of(Problem.error("url", "takes 1 MiB; lower messageSize"));
    }

    @Override
    public Settings withBootstrapServers(Settings file, String servers) {
        return file.with("url", servers);
    }
}
