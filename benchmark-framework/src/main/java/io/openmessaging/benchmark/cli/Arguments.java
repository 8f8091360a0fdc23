package io.openmessaging.benchmark.cli;

import io.openmessaging.benchmark.config.Secrets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A command's arguments as given, with each flag under its long name. */
record Arguments(List<Argument> all) {
    static final Arguments NONE = new Arguments(List.of());

    /** The flag is empty for a file name, and the value is null for a flag that takes none. */
    record Argument(String flag, @Nullable String value) {}

    boolean has(String flag) {
        return all.stream().anyMatch(argument -> argument.flag().equals(flag));
    }

    /** For a command that repeats one run: without the flags named, or those that say where results go. */
    List<String> toRepeat(String... without) {
        Set<String> dropped = new HashSet<>(List.of("--results", "--output", "--resume", "--dry-run", "--seed"));
        dropped.addAll(List.of(without));
        return words(all.stream().filter(argument -> !dropped.contains(argument.flag())), Arguments::masked);
    }

    List<String> plain() {
        return words(all.stream(), (flag, value) -> value);
    }

    private static List<String> words(Stream<Argument> arguments, BiFunction<String, String, String> shown) {
        return arguments
                .flatMap(argument -> Stream.concat(
                        Stream.of(argument.flag()).filter(flag -> !flag.isEmpty()),
                        Stream.ofNullable(argument.value()).map(value -> shown.apply(argument.flag(), value))))
                .toList();
    }

    private static String masked(String flag, String value) {
        String[] parts = value.split("=", 2);
        return (flag.equals("--set") || flag.equals("--variant")) && parts.length == 2
                ? parts[0] + "=" + Secrets.mask(parts[0].strip(), parts[1])
                : Secrets.maskInline(value);
    }
}
