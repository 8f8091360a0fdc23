package io.openmessaging.benchmark.config.secret;

import io.openmessaging.benchmark.config.StreamOverrides;
import io.openmessaging.benchmark.loader.InstalledDriver;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Configurable;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** The allow-list of one driver file: what its driver declares harmless, and what the file itself does. */
public final class HarmlessKeys {
    public static final Key KEY = Key.of(
            "harmlessKeys",
            Key.Type.TEXT_LIST,
            "Keys or sections whose values may be shown and saved, beyond those that the driver declares.");

    private static final Map<Class<?>, List<Key>> BY_CLASS = new ConcurrentHashMap<>();

    private final List<Key> declared;
    private final List<String> listed;

    HarmlessKeys(Settings file) {
        declared = declaredBy(file).orElse(List.of());
        listed = Stream.concat(
                        Stream.of("name", "driverClass", InstalledDriver.FOLDER.name(), KEY.name()),
                        file.texts(KEY.name()).stream())
                .toList();
    }

    /** Empty where the file's driver is not installed. */
    public static Optional<List<Key>> declaredBy(Settings file) {
        try {
            InstalledDriver driver = InstalledDriver.of(file);
            return Optional.of(BY_CLASS.computeIfAbsent(
                    driver.type(),
                    type -> Configurable.class.isAssignableFrom(type)
                            ? ((Configurable) driver.newInstance()).keys()
                            : List.of()));
        } catch (BenchmarkException e) {
            return Optional.empty();
        }
    }

    /** The path is dotted, as after {@code driver.} in {@code --set}. */
    boolean contains(String whole) {
        String path = withinStream(whole);
        if (path.isEmpty() && !whole.isEmpty()) {
            return true;
        }
        return listed.stream().anyMatch(name -> below(name, path).isPresent())
                || anyIn(declared, path, HarmlessKeys::isHarmless);
    }

    /** Whether the value is a block of properties. OMB's drivers keep them in texts named ...Config. */
    boolean holdsProperties(String whole) {
        String path = withinStream(whole);
        return path.endsWith("Config")
                || anyIn(declared, path, (key, rest) -> key.type() == Key.Type.PROPERTIES && rest.isEmpty());
    }

    /** A stream overrides the file's own keys. Empty for the stream's name itself. */
    private static String withinStream(String path) {
        return below(StreamOverrides.KEY, path)
                .filter(rest -> !rest.isEmpty())
                .map(rest -> rest.replaceFirst("[^.]*\\.?", ""))
                .orElse(path);
    }

    private static boolean isHarmless(Key key, String rest) {
        return switch (key.type()) {
            case PROPERTIES -> !rest.isEmpty() && key.harmlessNames().test(rest);
            case TEXT, TEXT_LIST -> key.harmlessNames().test(rest);
            default -> rest.isEmpty();
        };
    }

    /** Tests the key that a path leads to, with what is left of the path. */
    private static boolean anyIn(List<Key> keys, String path, BiPredicate<Key, String> test) {
        return keys.stream()
                .anyMatch(key -> below(key.name(), path)
                        .filter(rest ->
                                key.children().isEmpty() ? test.test(key, rest) : anyIn(key.children(), rest, test))
                        .isPresent());
    }

    /** The rest of a path that starts with this name. */
    private static Optional<String> below(String name, String path) {
        return (path + ".").regionMatches(true, 0, name + ".", 0, name.length() + 1)
                ? Optional.of(path.substring(Math.min(path.length(), name.length() + 1)))
                : Optional.empty();
    }
}
