package io.openmessaging.benchmark.config.file;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.input.KeyTable;
import io.openmessaging.benchmark.config.input.Node;
import io.openmessaging.benchmark.config.input.Place;
import io.openmessaging.benchmark.config.input.Placeholders;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.input.YamlFile;
import io.openmessaging.benchmark.spi.Key;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The remote hosts of a command: workers that take load, and monitors that are only watched. */
public record WorkersFile(List<Entry> workers, List<Entry> monitors) {
    public static final WorkersFile NONE = new WorkersFile(List.of(), List.of());

    private static final int DEFAULT_PORT = 8080;
    private static final List<String> ROLES = List.of("broker", "storage");

    public static final List<Key> KEYS = List.of(
            Key.of("workers", Key.Type.TEXT, "The hosts that take load, each a URL or the keys below."),
            Key.of("monitors", Key.Type.TEXT, "The hosts that are only watched, likewise."));
    public static final List<Key> ENTRY_KEYS = List.of(
            Key.of("url", Key.Type.TEXT, "A bare host name means `http://NAME:" + DEFAULT_PORT + "`."),
            Key.of("name", Key.Type.TEXT, "In messages and results. Default: the host and port."),
            Key.of("role", Key.Type.TEXT, "A monitor's: `broker`, the default, or `storage`."),
            Key.of(
                    "zone",
                    Key.Type.TEXT,
                    "A worker's, as the brokers write their racks. Give every worker one, or none."),
            Key.of("linkSpeed", Key.Type.TEXT, "What each of its links sustains, such as `25Gbit/s`."),
            Key.of("burstSpeed", Key.Type.TEXT, "What they reach for a while."));
    private static final Pattern LABEL = Pattern.compile("[\\p{L}\\p{N}._:-]{1,64}");
    private static final Pattern SPEED =
            Pattern.compile("(\\d{1,6}(?:\\.\\d{1,3})?) ?([MmGg])(?:bit(?:/s)?|b/s|bps|bE)");

    /**
     * One host.
     *
     * @param url a scheme, a host and a port, with no slash at its end
     * @param role a monitor's; absent for a worker that takes load
     * @param linkBitsPerSecond 0 when it was not stated
     * @param burstBitsPerSecond likewise
     * @param zone a worker's, if it was stated
     */
    public record Entry(
            URI url,
            String name,
            @Nullable String role,
            long linkBitsPerSecond,
            long burstBitsPerSecond,
            @Nullable String zone) {
        public Entry(URI url, String name, @Nullable String role, long linkBitsPerSecond) {
            this(url, name, role, linkBitsPerSecond, 0, null);
        }
    }

    /** From {@code --workers}. */
    public static WorkersFile of(List<String> urls) {
        Place place = Place.of("--workers");
        List<Node> items = urls.stream()
                .filter(url -> !url.isBlank())
                .<Node>map(url -> Node.Scalar.of(url, place))
                .toList();
        if (items.isEmpty()) {
            throw new BadInputException("--workers is empty; give URLs such as http://client-1:8080, or leave it out");
        }
        return read(new Node.Mapping(Map.of("workers", new Node.Sequence(items, place)), place), new Problems());
    }

    /** Throws a {@link BadInputException} with every error, and leaves warnings among the problems. */
    public static WorkersFile read(Path file, String source, Problems problems) {
        return read(Placeholders.fill(YamlFile.read(file, source)), problems);
    }

    private static WorkersFile read(Node.Mapping file, Problems problems) {
        checkKeys(file, KEYS, problems);
        Set<String> seen = new HashSet<>();
        WorkersFile read =
                new WorkersFile(entries(file, "workers", seen, problems), entries(file, "monitors", seen, problems));
        if (KEYS.stream().noneMatch(key -> file.entries().keySet().stream().anyMatch(key.name()::equalsIgnoreCase))) {
            problems.error(
                    file.place(), "this file has neither 'workers' nor 'monitors'; list the hosts' URLs under them");
        }
        problems.throwErrors();
        return read;
    }

    private static List<Entry> entries(Node.Mapping file, String key, Set<String> seen, Problems problems) {
        List<Node> items = file.find(key).map(Node::items).orElse(List.of());
        List<Entry> entries = new ArrayList<>();
        for (Node item : items) {
            Node.Mapping keys = item instanceof Node.Mapping mapping
                    ? mapping
                    : new Node.Mapping(Map.of("url", item), item.place());
            checkKeys(keys, ENTRY_KEYS, problems);
            try {
                Entry entry = entry(keys, key.equals("monitors"));
                if (!seen.add(entry.url().getAuthority() + "/")) {
                    problems.error(item.place(), entry.url() + " is listed twice; list each worker or monitor once");
                } else if (!seen.add(entry.name())) {
                    problems.error(item.place(), "two hosts are named " + entry.name() + "; rename one");
                }
                if (!entries.isEmpty() && (entries.get(0).zone() == null) != (entry.zone() == null)) {
                    problems.error(
                            item.place(),
                            "only one of " + entries.get(0).name() + " and " + entry.name()
                                    + " has a zone; give every worker one, or none");
                }
                entries.add(entry);
            } catch (IllegalArgumentException e) {
                problems.error(item.place(), String.valueOf(e.getMessage()));
            }
        }
        return entries;
    }

    private static Entry entry(Node.Mapping keys, boolean monitor) {
        URI url = url(text(keys, "url")
                .orElseThrow(() -> new IllegalArgumentException("the url is missing; write it as http://host:8080")));
        Optional<String> role = label(keys, "role").map(text -> text.toLowerCase(Locale.ROOT));
        if (role.isPresent() && !(monitor && ROLES.contains(role.get()))) {
            throw new IllegalArgumentException(
                    monitor
                            ? "role: '" + role.get() + "' is not one of " + String.join(", ", ROLES)
                            : "only monitors have a role; a worker's follows from its place in the list");
        }
        Optional<String> zone = text(keys, "zone");
        if (zone.isPresent() && (monitor || zone.get().isEmpty())) {
            throw new IllegalArgumentException(
                    monitor
                            ? "only workers have a zone; a broker's is the rack that it names itself"
                            : "zone is empty; write it as the brokers write their racks");
        }
        long link = bitsPerSecond(keys, "linkSpeed");
        long burst = bitsPerSecond(keys, "burstSpeed");
        if (burst > 0 && (link == 0 || burst < link)) {
            throw new IllegalArgumentException(
                    "burstSpeed needs a linkSpeed that is no higher; give the speed that the link sustains there");
        }
        return new Entry(
                url,
                label(keys, "name").orElse(url.getAuthority()),
                monitor ? role.orElse(ROLES.get(0)) : null,
                link,
                burst,
                zone.orElse(null));
    }

    private static URI url(String text) {
        if (text.contains("@") || text.contains("?")) {
            throw new IllegalArgumentException(
                    "a worker's URL takes no user, password or query; put the token in BENCHMARK_WORKER_TOKEN");
        }
        String lower = text.toLowerCase(Locale.ROOT).replaceFirst("/+$", "");
        try {
            URI url = new URI(lower.contains("://") ? lower : "http://" + lower);
            if (url.getScheme().matches("https?")
                    && url.getHost() != null
                    && url.getPort() <= 65_535
                    && url.getPath().isEmpty()) {
                boolean bare = url.getPort() < 0 && !lower.contains("://");
                return new URI(
                        url.getScheme(), null, url.getHost(), bare ? DEFAULT_PORT : url.getPort(), null, null, null);
            }
        } catch (URISyntaxException e) {
            throw notAUrl(text);
        }
        throw notAUrl(text);
    }

    private static IllegalArgumentException notAUrl(String text) {
        return new IllegalArgumentException("'" + text + "' is not a worker's URL; write it as http://host:8080");
    }

    private static long bitsPerSecond(Node.Mapping keys, String key) {
        return text(keys, key).map(text -> bitsPerSecond(key, text)).orElse(0L);
    }

    private static long bitsPerSecond(String key, String text) {
        Matcher speed = SPEED.matcher(text);
        if (!speed.matches() || Double.parseDouble(speed.group(1)) == 0) {
            throw new IllegalArgumentException(
                    key + ": '" + text + "' is not a speed in bits; write it as 25Gbit/s or 500Mbit/s");
        }
        return Math.round(Double.parseDouble(speed.group(1)) * (speed.group(2).equalsIgnoreCase("g") ? 1e9 : 1e6));
    }

    private static Optional<String> label(Node.Mapping keys, String key) {
        Optional<String> label = text(keys, key).map(text -> Normalizer.normalize(text, Normalizer.Form.NFC));
        if (label.isPresent() && !LABEL.matcher(label.get()).matches()) {
            throw new IllegalArgumentException(
                    key + ": '" + label.get() + "' may hold only letters, digits and . _ : - (64 at most)");
        }
        return label;
    }

    private static Optional<String> text(Node.Mapping keys, String key) {
        return keys.find(key).map(node -> {
            if (node instanceof Node.Scalar scalar) {
                return scalar.text().strip();
            }
            throw new IllegalArgumentException(key + " takes one value");
        });
    }

    private static void checkKeys(Node.Mapping mapping, List<Key> keys, Problems problems) {
        List<String> known = keys.stream().map(Key::name).toList();
        new KeyTable(keys).checkNames(mapping, problems, (name, node) -> problems.keyIsUnknown(name, node, known));
    }
}
