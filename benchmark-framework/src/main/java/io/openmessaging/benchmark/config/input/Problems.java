package io.openmessaging.benchmark.config.input;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.secret.Secrets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Collects what is wrong with a command's input, so that all of it is reported at once, and each thing once. */
public final class Problems {
    private static final int MAX_SHOWN = 30;
    private static final int MAX_KEYS_LISTED = 15;

    private final Set<String> errors = new LinkedHashSet<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Map<Typed, String> typedUnknown = new LinkedHashMap<>();
    private final Map<Typed, Integer> typedReaders = new HashMap<>();
    /** Of each typed key, the value that was read last. A sweep has one for each run. */
    private final Map<List<Object>, Typed> typedNow = new HashMap<>();

    private int errorCount;

    /** What is wrong with a key that streams share shows in each, and is said once: by its line, who had it first. */
    private final Map<String, String> firstSaidBy = new HashMap<>();

    /** Empty outside a stream. */
    private String stream = "";

    /** A value from the command line, by the last part of its key. */
    private record Typed(Place place, String name, Object value) {}

    public void error(Place place, String message) {
        errorCount++;
        add(errors, place, message);
    }

    /** Names the stream in whatever the reading reports. */
    public <T> T inStream(String name, Supplier<T> reading) {
        stream = name;
        try {
            return reading.get();
        } finally {
            stream = "";
        }
    }

    private void add(Set<String> lines, Place place, String message) {
        String first = firstSaidBy.computeIfAbsent(place + ": " + message, unused -> stream);
        if (first.isEmpty()) {
            lines.add(place + ": " + message);
            return;
        }
        String ofOne = place + ": stream " + first + ": " + message;
        String ofSeveral = place + ": stream " + first + " and others: " + message;
        if (!first.equals(stream)) {
            lines.remove(ofOne);
            lines.add(ofSeveral);
        } else if (!lines.contains(ofSeveral)) {
            lines.add(ofOne);
        }
    }

    /** For a refusal whose message names its place. */
    public void add(BadInputException refusal) {
        errorCount++;
        errors.add(String.valueOf(refusal.getMessage()));
    }

    public void warning(Place place, String message) {
        add(warnings, place, message);
    }

    /**
     * A file may hold another tool's keys. A typed one is refused, unless another of the command's drivers or workloads
     * reads it.
     */
    public void keyIsUnknown(String name, Node value, List<String> known) {
        String unknown = Secrets.maskName(name) + " is not a known key";
        warning(value.place(), unknown + ", and is ignored");
        typedIn(name, value)
                .forEach(typed -> typedUnknown.putIfAbsent(
                        typed, typed.place() + ": " + unknown + ", so it would change nothing; " + whereToLook(known)));
    }

    static String whereToLook(List<String> known) {
        return known.size() > MAX_KEYS_LISTED
                ? "docs/reference/keys.md lists the keys"
                : "the keys here are " + String.join(", ", known);
    }

    public void keyIsRead(String name, Node value) {
        typedIn(name, value).forEach(typed -> {
            typedReaders.merge(typed, 1, Integer::sum);
            typedNow.put(List.of(typed.place(), typed.name()), typed);
        });
    }

    /** For a key that was read, and then found to change nothing in its run. Treated as an unknown one. */
    public void keyIsIgnored(Place place, String message) {
        warning(place, message);
        for (Typed typed : typedNow.values()) {
            if (typed.place().equals(place)) {
                typedReaders.merge(typed, -1, Integer::sum);
                typedUnknown.putIfAbsent(typed, place + ": " + message);
            }
        }
    }

    /** An empty value only removes a key from its file. */
    private static Stream<Typed> typedIn(String name, Node value) {
        Stream<Typed> all;
        if (value instanceof Node.Mapping section) {
            all = section.entries().entrySet().stream().flatMap(entry -> typedIn(entry.getKey(), entry.getValue()));
        } else if (value instanceof Node.PropertyBlock block) {
            all = block.lines().stream().map(line -> new Typed(line.place(), line.name(), line.value()));
        } else {
            all = Stream.ofNullable(value.plain())
                    .map(plain -> new Typed(value.place(), name.toLowerCase(Locale.ROOT), plain));
        }
        return all.filter(typed -> typed.place().isFlag());
    }

    private Map<Typed, String> typedUnread() {
        Map<Typed, String> unread = new LinkedHashMap<>(typedUnknown);
        unread.keySet().removeIf(typed -> typedReaders.getOrDefault(typed, 0) > 0);
        return unread;
    }

    /** Counts repeats too, so that comparing two readings tells whether the step between them failed. */
    public int errorCount() {
        return errorCount;
    }

    public List<String> warnings() {
        Set<Place> refused = typedUnread().keySet().stream().map(Typed::place).collect(Collectors.toSet());
        return warnings.stream()
                .filter(warning -> refused.stream().noneMatch(place -> warning.startsWith(place + ": ")))
                .toList();
    }

    /** Throws one exception with a line for each error, if there is any. */
    public void throwErrors() {
        errors.addAll(typedUnread().values());
        if (!errors.isEmpty()) {
            String more = errors.size() > MAX_SHOWN ? "\nand " + (errors.size() - MAX_SHOWN) + " more" : "";
            throw new BadInputException(errors.stream().limit(MAX_SHOWN).collect(Collectors.joining("\n")) + more);
        }
    }
}
