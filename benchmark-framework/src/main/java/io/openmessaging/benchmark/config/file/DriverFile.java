package io.openmessaging.benchmark.config.file;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.fork.Forks;
import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.config.input.KeyTable;
import io.openmessaging.benchmark.config.input.Node;
import io.openmessaging.benchmark.config.input.Place;
import io.openmessaging.benchmark.config.input.Placeholders;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.input.YamlFile;
import io.openmessaging.benchmark.config.secret.HarmlessKeys;
import io.openmessaging.benchmark.config.secret.Secrets;
import io.openmessaging.benchmark.config.workload.WorkloadFile;
import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.loader.InstalledDriver;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Configurable;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Embeddable;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.TypedKey;
import io.openmessaging.benchmark.spi.operation.OperationDriver;
import io.openmessaging.benchmark.text.Spelling;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A driver file as written. It resolves once for each set of overrides. */
public final class DriverFile {
    public static final List<Key> OWN_KEYS = List.of(
            Key.of("name", Key.Type.TEXT, "The label in logs and results. Default: the file's name."),
            Key.of("driverClass", Key.Type.TEXT, "The class that implements `BenchmarkDriver`."),
            InstalledDriver.FOLDER,
            HarmlessKeys.KEY);

    private static final List<String> CHOOSING_KEYS = List.of("driverClass", InstalledDriver.FOLDER.name());
    /** Stands for the file that an installed driver offers to commands that name none. */
    public static final InputFile DEFAULT =
            new InputFile("the default driver", Path.of("META-INF/brokerlab/default-driver.yaml"), Path.of(""));

    private static final Place SERVERS_FLAG = Place.of("--bootstrap-servers");

    private final String stem;
    private final Node.Mapping written;

    private DriverFile(String stem, Node.Mapping written) {
        this.stem = stem;
        this.written = written;
    }

    /** Throws a {@link BadInputException} when the file is not a driver's, in YAML. */
    public static DriverFile read(InputFile file) {
        Node.Mapping written = file.equals(DEFAULT) ? readDefault() : YamlFile.read(file.path(), file.name());
        if (!written.has("driverClass")
                && WorkloadFile.keys().stream()
                                .filter(key -> written.has(key.name()))
                                .count()
                        > 2) {
            throw new BadInputException(file.name() + ": this is a workload, given as a driver file;"
                    + " the order is --drivers DRIVER_FILE WORKLOAD_FILE");
        }
        return new DriverFile(
                file.stem(), Placeholders.fill(written, path -> false, path -> !path.equalsIgnoreCase("name")));
    }

    private static Node.Mapping readDefault() {
        try (InputStream in = DriverFile.class.getResourceAsStream("/" + DEFAULT.path())) {
            if (in == null) {
                throw new BadInputException(
                        "no driver is named, and none is installed as the default; add --drivers FILE");
            }
            return YamlFile.parse(new String(in.readAllBytes(), StandardCharsets.UTF_8), DEFAULT.name());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Later overrides win, and those for workloads are passed over. Empty after reporting an error. */
    public Optional<Settings> resolve(
            List<Assignment> overrides, TargetSystem target, Demand demand, Problems problems) {
        return read(overrides, target, Optional.of(demand), problems);
    }

    /** For a file that only streams use, each of which has it judged against its own demand. */
    Optional<Settings> resolveUnused(List<Assignment> overrides, TargetSystem target, Problems problems) {
        return read(overrides, target, Optional.empty(), problems);
    }

    private Optional<Settings> read(
            List<Assignment> overrides, TargetSystem target, Optional<Demand> demand, Problems problems) {
        int earlierErrors = problems.errorCount();
        Node.Mapping keys = written;
        for (Assignment override : overrides) {
            if (override.isForDriver() && CHOOSING_KEYS.stream().anyMatch(override.path()::equalsIgnoreCase)) {
                keys = DriverOverride.apply(override, keys, OWN_KEYS, problems);
            }
        }
        // A file that chooses a folder means the class as it is there, and not ours in its place.
        boolean asWritten = keys.find(InstalledDriver.FOLDER.name())
                .map(Node::plain)
                .filter(name -> !name.equals(""))
                .isPresent();
        Optional<BenchmarkDriver> driver = instantiate(asWritten ? keys : Forks.driverClass(keys), problems);
        if (driver.isEmpty()) {
            return Optional.empty();
        }
        List<Key> table = new ArrayList<>(OWN_KEYS);
        if (driver.get() instanceof Configurable configurable) {
            table.addAll(configurable.keys());
        }
        for (Assignment override : target.before(overrides, driver.get())) {
            if (override.isForDriver()) {
                keys = DriverOverride.apply(override, keys, table, problems);
            } else {
                refuseMissingPrefix(override, table, problems);
            }
        }
        keys = asWritten ? keys : Forks.driver(keys, problems);
        if (driver.get() instanceof Configurable) {
            Forks.refuseUnsupported(keys, new KeyTable(table), problems);
        }
        keys = keys.with("name", keys.find("name").orElse(Node.Scalar.of(stem, keys.place())));
        if (target.embedded() && !(driver.get() instanceof Embeddable)) {
            problems.error(
                    keys.placeOf("driverClass"), "this driver cannot start its own system; leave out --embedded");
        }
        Optional<String> foreign = demand.flatMap(Demand::operation)
                .filter(name -> !(driver.get() instanceof OperationDriver able
                        && able.operations().contains(name)));
        if (foreign.isPresent()) {
            problems.error(
                    keys.placeOf("driverClass"),
                    "this driver does not perform the operation " + foreign.get()
                            + "; name the driver file that goes with the workload");
            return Optional.empty();
        }
        Settings settings = driver.get() instanceof Configurable
                ? validate(new KeyTable(table).read(keys, problems), keys, target, demand, problems)
                : passThrough(keys, target, problems);
        return problems.errorCount() == earlierErrors ? Optional.of(settings) : Optional.empty();
    }

    private static Optional<BenchmarkDriver> instantiate(Node.Mapping keys, Problems problems) {
        Optional<String> similar =
                Spelling.nearMiss("driverClass", keys.entries().keySet());
        if (!keys.has("driverClass") && similar.isPresent() && !similar.get().equalsIgnoreCase("driverClass")) {
            problems.error(
                    keys.placeOf(similar.get()), similar.get() + " is not a known key; did you mean driverClass?");
            return Optional.empty();
        }
        try {
            Map<String, Object> choice = new LinkedHashMap<>();
            CHOOSING_KEYS.forEach(key -> keys.find(key).map(Node::plain).ifPresent(value -> choice.put(key, value)));
            Settings file = new Settings(choice);
            return Optional.of(Drivers.instantiate(file));
        } catch (BenchmarkException e) {
            problems.error(keys.placeOf("driverClass"), BenchmarkException.describe(e));
            return Optional.empty();
        }
    }

    /** Says what was meant, where "not a known key" would not. */
    private void refuseMissingPrefix(Assignment override, List<Key> table, Problems problems) {
        String first = override.key().split("\\.", 2)[0];
        boolean ofDriver = written.has(first) || new KeyTable(table).find(first).isPresent();
        if (ofDriver && new KeyTable(WorkloadFile.keys()).find(first).isEmpty()) {
            problems.error(override.place(), first + " is a driver's key; did you mean driver." + override.key() + "?");
        }
    }

    private static Settings validate(
            Settings read, Node.Mapping keys, TargetSystem target, Optional<Demand> demand, Problems problems) {
        String servers = target.bootstrapServers();
        Secrets secrets = new Secrets(read);
        try {
            // A new one, since only the whole file tells which plug-ins it gets.
            Configurable driver = (Configurable) Drivers.instantiate(read);
            Settings settings = servers == null ? read : driver.withBootstrapServers(read, servers);
            int earlierErrors = problems.errorCount();
            if (!target.embedded()) {
                refuseMissing(driver.keys(), keys, settings, problems);
            }
            if (problems.errorCount() > earlierErrors || demand.isEmpty()) {
                return settings;
            }
            for (Problem problem : driver.validate(settings, demand.get())) {
                String key = problem.key();
                Place place = differAt(key, read, settings) ? SERVERS_FLAG : keys.placeOf(key);
                String message = secrets.scrub(
                        problem.message().startsWith(key) ? problem.message() : key + ": " + problem.message());
                if (problem.fatal()) {
                    problems.error(place, message);
                } else if (problem.ignored()) {
                    problems.keyIsIgnored(place, message);
                } else {
                    problems.warning(place, message);
                }
            }
            return settings;
        } catch (RuntimeException e) {
            problems.error(keys.place(), secrets.scrub(BenchmarkException.describe(e)));
            return read;
        }
    }

    /** A section's required keys are asked for only where the section is written. */
    private static void refuseMissing(List<Key> table, Node written, Settings supplied, Problems problems) {
        if (written instanceof Node.Sequence list) {
            list.items().forEach(item -> refuseMissing(table, item, supplied, problems));
        } else if (written instanceof Node.Mapping mapping) {
            for (Key key : table) {
                Optional<Node> value = mapping.find(key.name());
                if (value.isPresent()) {
                    refuseMissing(key.children(), value.get(), Settings.EMPTY, problems);
                } else if (key instanceof TypedKey<?> typed && typed.isRequired() && !supplied.has(key.name())) {
                    problems.error(mapping.place(), key.name() + " is missing; add it. " + key.description());
                }
            }
        }
    }

    /** Whether a key, or a property after a dot, has different values in two files. */
    private static boolean differAt(String path, Settings one, Settings other) {
        String[] parts = path.split("\\.", 2);
        return !one.text(parts[0]).equals(other.text(parts[0]))
                && (parts.length == 1
                        || !Objects.equals(
                                one.properties(parts[0]).get(parts[1]),
                                other.properties(parts[0]).get(parts[1])));
    }

    private static Settings passThrough(Node.Mapping keys, TargetSystem target, Problems problems) {
        if (target.bootstrapServers() != null) {
            problems.error(
                    keys.placeOf("driverClass"),
                    "this driver does not take --bootstrap-servers;"
                            + " give its address in the file, or with --set driver.KEY=VALUE");
        }
        Node.Mapping own = new Node.Mapping(Map.of(), keys.place());
        Node.Mapping rest = keys;
        for (Key key : OWN_KEYS) {
            own = own.with(key.name(), keys.find(key.name()).orElse(Node.Scalar.of("", keys.place())));
            rest = rest.without(key.name());
        }
        Map<String, Object> all =
                new LinkedHashMap<>(new KeyTable(OWN_KEYS).read(own, problems).asMap());
        rest.entries().forEach(problems::keyIsRead);
        all.putAll(rest.plain());
        return new Settings(all);
    }
}
