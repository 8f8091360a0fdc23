package io.openmessaging.benchmark.driver.tiered.embedded;

import io.openmessaging.benchmark.driver.tiered.proxy.RemoteControl;
import io.openmessaging.benchmark.driver.tiered.proxy.StoreFault;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.child.ChildJvm;
import io.openmessaging.benchmark.spi.child.Disk;
import io.openmessaging.benchmark.spi.child.ScratchFolder;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultContext;
import io.openmessaging.benchmark.text.PropertiesText;
import io.openmessaging.benchmark.text.Quantities;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The store's JVM, and the folder that it uses. */
final class EmbeddedStore implements Service {
    static final String ENDPOINT = "endpoint";
    static final String CONTROL = "faultControl";

    static final String STORED_BYTES = "storedBytes";

    private static final String FOLDER_KEY = "embedded.storeDir";
    private static final Duration START_LIMIT = Timeouts.scaled(Duration.ofMinutes(1));

    private final Settings startedWith;
    private final Disk disk;
    private final ScratchFolder scratch;
    private final Map<String, String> facts = new TreeMap<>();
    private volatile @Nullable ChildJvm jvm;

    private EmbeddedStore(Settings request, Disk disk, ScratchFolder scratch) {
        this.startedWith = request.without(STORED_BYTES);
        this.disk = disk;
        this.scratch = scratch;
    }

    static EmbeddedStore start(Settings request, Path logs) {
        Path parent = Path.of(request.text(StoreEmbedding.STORE_DIR.name()).orElseThrow())
                .toAbsolutePath();
        Disk.requireWritable(parent, FOLDER_KEY);
        try {
            Disk disk = Disk.under(List.of(parent)).get(0);
            requireRoom(disk, request.integer(STORED_BYTES).orElse(0L), parent);
            EmbeddedStore store = new EmbeddedStore(request, disk, ScratchFolder.in(parent));
            try {
                store.launch(request, parent, logs);
                return store;
            } catch (IOException | InterruptedException | RuntimeException e) {
                store.close();
                throw e;
            }
        } catch (IOException | InterruptedException e) {
            throw BenchmarkException.because("Cannot start the embedded store", e);
        }
    }

    private static void requireRoom(Disk disk, long bytes, Path parent) {
        if (bytes > disk.roomBytes()) {
            throw new BenchmarkException(
                    "The embedded store would hold " + Quantities.formatSize((double) bytes) + ", but the disk under "
                            + parent + " has room for " + Quantities.formatSize((double) disk.roomBytes())
                            + ". Make the run smaller, or name a larger disk in " + FOLDER_KEY);
        }
    }

    private void launch(Settings request, Path parent, Path logs) throws IOException, InterruptedException {
        // In a private file, since any user can read a command line.
        Map<String, String> secrets = Stream.of("bucket", "accessKey", "secretKey")
                .collect(Collectors.toMap(key -> key, key -> request.text(key).orElseThrow()));
        Path requestFile =
                Files.writeString(scratch.path().resolve("request.properties"), PropertiesText.format(secrets));
        Path objects = Files.createDirectory(scratch.path().resolve("objects"));
        Path ready = scratch.path().resolve("ready.properties");
        ChildJvm child = ChildJvm.start(new ChildJvm.Launch(
                Path.of(System.getProperty("java.home")),
                List.of("-Xmx1g"),
                List.of(ChildJvm.runtimeJars("s3", "driver-kafka-tiered"), ChildJvm.locationOf(EmbeddedStore.class)),
                // By name: loading the class here would need S3Proxy's jars.
                EmbeddedStore.class.getPackageName() + ".StoreMain",
                List.of(requestFile.toString(), objects.toString(), ready.toString()),
                scratch.path(),
                logs.resolve("store.log")));
        jvm = child;
        Timeouts.pollUntil(START_LIMIT, 20, () -> Files.exists(ready) || death().isPresent());
        if (!Files.exists(ready)) {
            throw new BenchmarkException(death().orElse("The embedded store was not ready after "
                    + Quantities.format(START_LIMIT) + "; see its log in " + logs));
        }
        FileStore volume = Files.getFileStore(parent);
        facts.putAll(PropertiesText.parse(Files.readString(ready)));
        facts.put("store.pid", String.valueOf(child.pid()));
        facts.put("storeDir", parent + " (" + volume.type() + " on " + volume.name() + ")");
    }

    @Override
    public String address() {
        return Objects.requireNonNull(facts.get(ENDPOINT));
    }

    @Override
    public Map<String, String> facts() {
        return Collections.unmodifiableMap(facts);
    }

    @Override
    public Map<String, Long> processes() {
        ChildJvm child = jvm;
        return child == null ? Map.of() : Map.of("store", child.pid());
    }

    @Override
    public Optional<String> failure() {
        return jvm == null
                ? Optional.empty()
                : disk.aboutToFill(System.nanoTime(), FOLDER_KEY).or(this::death);
    }

    @Override
    public boolean serves(Settings request) {
        return request.without(STORED_BYTES).equals(startedWith)
                && request.integer(STORED_BYTES).orElse(0L) <= disk.roomBytes();
    }

    @Override
    public FaultAction action(Fault fault, FaultContext context) {
        return new StoreFault(new RemoteControl(Objects.requireNonNull(facts.get(CONTROL))), fault);
    }

    private Optional<String> death() {
        return Optional.ofNullable(jvm).flatMap(ChildJvm::death).map(death -> "The embedded store " + death);
    }

    @Override
    public synchronized void close() {
        ChildJvm child = jvm;
        jvm = null;
        if (child != null) {
            child.close();
        }
        scratch.close();
    }
}
