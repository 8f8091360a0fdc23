package io.openmessaging.benchmark.driver.kafka;

import io.openmessaging.benchmark.driver.kafka.client.Transactions;
import io.openmessaging.benchmark.driver.kafka.jmx.JmxAccess;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Embeddable;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.text.Prefixes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.jspecify.annotations.Nullable;

/** A Kafka driver file, and the properties that each kind of client gets from it. */
public final class KafkaDriverFile {
    public static final String REPLICATION_FACTOR = "replicationFactor";
    public static final String TOPIC = "topicConfig";
    public static final String COMMON = "commonConfig";
    public static final String PRODUCER = "producerConfig";
    public static final String CONSUMER = "consumerConfig";
    public static final String EMBEDDED = "embedded";
    public static final String TOPIC_PREFIX = "topicPrefix";
    public static final String GROUP_PREFIX = "groupPrefix";
    public static final String CLIENT = "client";
    public static final String GROUP_TYPE = "groupType";
    /** The zones that a worker's clients are dealt over. No user writes it: the workers file or --embedded gives it. */
    public static final String CLIENT_ZONES = "clientZones";

    public static final List<String> CLIENT_BLOCKS = List.of(COMMON, PRODUCER, CONSUMER);

    public static final List<Key> KEYS = List.of(
            Key.of(
                    REPLICATION_FACTOR,
                    Key.Type.INTEGER,
                    "Replicas of each partition; without it, the brokers' default"),
            Key.of(TOPIC, Key.Type.PROPERTIES, "Settings of the topics that a run creates")
                    .harmless(PropertyRules::isHarmless),
            Key.of(COMMON, Key.Type.PROPERTIES, "Properties of every client").harmless(PropertyRules::isHarmless),
            Key.of(PRODUCER, Key.Type.PROPERTIES, "Producer properties, laid over commonConfig")
                    .harmless(PropertyRules::isHarmless),
            Key.of(CONSUMER, Key.Type.PROPERTIES, "Consumer properties, laid over commonConfig")
                    .harmless(PropertyRules::isHarmless),
            Key.of(
                            TOPIC_PREFIX,
                            Key.Type.TEXT,
                            "What the names of a run's topics, groups and transactional ids start with")
                    .harmless(),
            Key.of(GROUP_PREFIX, Key.Type.TEXT, "Another start for the names of its groups")
                    .harmless(),
            Key.of(Transactions.SIZE, Key.Type.INTEGER, "Sends in each transaction; without it, no transactions"),
            Key.of(Transactions.LINGER, Key.Type.DURATION, "How long a transaction waits to fill; without it, 100ms"),
            Key.of(Transactions.ABORT_RATIO, Key.Type.NUMBER, "The share of the transactions to abort on purpose"),
            Key.choice(CLIENT, "Kafka's own clients, or ones that send and read whole batches", "standard", "wire"),
            Key.choice(GROUP_TYPE, "The kind of group that a subscription is", "consumer", "share"),
            Key.of(JmxAccess.ADDRESSES, Key.Type.TEXT_LIST, "Each broker's JMX port, as host:port")
                    .harmless(),
            Key.of(JmxAccess.USERNAME, Key.Type.TEXT, "The user for JMX, if the brokers ask for one")
                    .harmless(),
            Key.of(JmxAccess.PASSWORD, Key.Type.TEXT, "That user's password"),
            Key.of("reset", Key.Type.FLAG, "Accepted for older files; deletes nothing"),
            Key.section(
                    EMBEDDED,
                    "The brokers that --embedded starts",
                    List.of(
                            Key.of(
                                    "brokers",
                                    Key.Type.INTEGER,
                                    "How many; without it, the replication factor or the zones"),
                            Key.of("logDirs", Key.Type.TEXT_LIST, "Folders for the brokers' data")
                                    .harmless(),
                            Key.of("javaHome", Key.Type.TEXT, "The Java installation that runs the brokers")
                                    .harmless(),
                            Key.of("heap", Key.Type.TEXT, "The heap of each broker")
                                    .harmless(),
                            Key.of("jvmFlags", Key.Type.TEXT_LIST, "More flags for each broker's Java"),
                            Key.of("brokerConfig", Key.Type.PROPERTIES, "Properties of every broker")
                                    .harmless(PropertyRules::isHarmless),
                            Embeddable.FRESH)));

    public static final String BOOTSTRAP_SERVERS = "bootstrap.servers";
    public static final String OFFSET_RESET = "auto.offset.reset";
    public static final String ISOLATION = "isolation.level";
    static final String DEFAULT_TOPIC_PREFIX = "test-topic";

    private static final Pattern CREDENTIALS = Pattern.compile("sasl\\.jaas\\.config|ssl\\.keystore\\.(location|key)");

    /** Tells this JVM's clients from those of other workers. */
    private static final String PROCESS_TAG = UUID.randomUUID().toString().substring(0, 6);

    private static final AtomicLong CLIENTS = new AtomicLong();

    private final Settings settings;
    private final String zone;

    public KafkaDriverFile(Settings settings) {
        this(
                settings,
                settings.texts(CLIENT_ZONES).size() == 1
                        ? settings.texts(CLIENT_ZONES).get(0)
                        : System.getProperty("zone.id", ""));
    }

    public KafkaDriverFile(Settings settings, String zone) {
        this.settings = settings;
        this.zone = zone;
    }

    /** The file with this address in commonConfig, and in place of any address in the other blocks. */
    public static Settings withBootstrapServers(Settings file, String servers) {
        Settings changed = file.withProperty(COMMON, BOOTSTRAP_SERVERS, servers);
        for (String block : List.of(PRODUCER, CONSUMER)) {
            if (file.properties(block).containsKey(BOOTSTRAP_SERVERS)) {
                changed = changed.withProperty(block, BOOTSTRAP_SERVERS, servers);
            }
        }
        return changed;
    }

    /** Whether a property says how to authenticate or encrypt, or where secrets come from. */
    public static boolean isSecurityProperty(String name) {
        return name.matches("(.*\\.)?(ssl|sasl|security)\\..*|config\\.providers(\\..*)?");
    }

    /** Whether a Kafka config provider fills in the value when a client starts: {@code ${file:path:key}}. */
    public static boolean isProvided(String value) {
        // A shell-style ${NAME:-default} is a template that nobody filled in, and must not pass for one.
        return value.matches("(?s).*\\$\\{[^}:]*:(?!-)[^}]*}.*");
    }

    public Settings settings() {
        return settings;
    }

    /** Empty for the brokers' default, which Kafka also writes as -1. */
    public Optional<Short> replicationFactor() {
        return settings.integer(REPLICATION_FACTOR)
                .filter(factor -> factor != -1)
                .map(factor -> {
                    if (factor < 1 || factor > Short.MAX_VALUE) {
                        throw new BenchmarkException("a replication factor is from 1 to 32767, not " + factor);
                    }
                    return factor.shortValue();
                });
    }

    public String topicPrefix() {
        return settings.text(TOPIC_PREFIX).orElse(DEFAULT_TOPIC_PREFIX);
    }

    /** With its separator. Empty when the file has neither prefix, and groups keep the names that OMB gives them. */
    public Optional<String> groupPrefix() {
        return settings.text(GROUP_PREFIX).or(() -> settings.text(TOPIC_PREFIX)).map(Prefixes::separated);
    }

    /** With its separator. */
    public String transactionalIdPrefix() {
        return Prefixes.separated(merged(PRODUCER).getOrDefault(Transactions.ID, topicPrefix()));
    }

    public boolean usesClient(String name) {
        return settings.text(CLIENT).orElse("standard").equalsIgnoreCase(name);
    }

    public boolean usesTransactions() {
        return Transactions.of(settings).isPresent();
    }

    public boolean usesShareGroups() {
        return settings.text(GROUP_TYPE).filter("share"::equalsIgnoreCase).isPresent();
    }

    public Map<String, String> topicConfig() {
        return settings.properties(TOPIC);
    }

    /**
     * For one new admin client: commonConfig, or the producers' properties where only they have an address. Where
     * commonConfig has no credentials, it logs in as the producers or else the consumers do at the same address.
     */
    public Map<String, String> adminProperties() {
        Map<String, String> admin =
                forOneClient(settings.properties(COMMON).containsKey(BOOTSTRAP_SERVERS) ? COMMON : PRODUCER);
        for (String block : List.of(PRODUCER, CONSUMER)) {
            Map<String, String> other = merged(block);
            if (admin.keySet().stream().noneMatch(CREDENTIALS.asMatchPredicate())
                    && Objects.equals(other.get(BOOTSTRAP_SERVERS), admin.get(BOOTSTRAP_SERVERS))) {
                other.keySet().removeIf(name -> !isSecurityProperty(name));
                admin.putAll(other);
            }
        }
        return admin;
    }

    /** For one new producer. */
    public Map<String, String> producerProperties() {
        Map<String, String> properties = forOneClient(PRODUCER);
        if (usesTransactions()) {
            // Producers that share an id would fence each other out, within a run or across runs.
            properties.put(Transactions.ID, transactionalIdPrefix() + UUID.randomUUID());
        }
        return properties;
    }

    /** For one new consumer in this group. */
    public Map<String, String> consumerProperties(String group) {
        Map<String, String> properties = forOneClient(CONSUMER);
        properties.put("group.id", group);
        properties.putIfAbsent("enable.auto.commit", "false");
        if (usesTransactions()) {
            properties.putIfAbsent(ISOLATION, "read_committed");
        }
        // Members that share an instance id would fence each other out.
        properties.computeIfPresent("group.instance.id", (name, id) -> unique(id));
        return properties;
    }

    /** One block laid over commonConfig, in the form that our version of the clients takes. */
    public Map<String, String> merged(String block) {
        return merged(block, (name, change) -> {});
    }

    /** Also tells what {@link OlderProperties} changed. */
    Map<String, String> merged(String block, BiConsumer<String, String> told) {
        Map<String, String> properties = settings.properties(COMMON);
        properties.putAll(settings.properties(block));
        OlderProperties.adapt(properties);
        if (block.equals(PRODUCER)) {
            OlderProperties.adaptProducer(properties, settings.has(Transactions.SIZE), told);
        }
        return properties;
    }

    /** The dotted path of the place that a block's clients get this property from. */
    public String keyOf(String block, String name) {
        boolean inherited = settings.properties(COMMON).containsKey(name)
                && !settings.properties(block).containsKey(name);
        return (inherited ? COMMON : block) + "." + name;
    }

    private Map<String, String> forOneClient(String block) {
        Map<String, String> properties = merged(block);
        properties.computeIfPresent("client.rack", (name, rack) -> rack.replace("{zone.id}", zone));
        properties.computeIfPresent("client.id", (name, id) -> unique(id.replace("{zone.id}", zone)));
        return properties;
    }

    /** Some brokers read {@code key=value} pairs from a client id, so there the suffix is a pair of its own. */
    private static String unique(String id) {
        String joint = !id.contains("=") ? "-" : id.contains("&") ? "&client=" : ",client=";
        return id + joint + PROCESS_TAG + "-" + CLIENTS.incrementAndGet();
    }

    /** Empty unless the text is a whole number that is not negative. A provider's placeholder is none. */
    public static Optional<Long> number(@Nullable String text) {
        try {
            return Optional.ofNullable(text).map(Long::valueOf).filter(number -> number >= 0);
        } catch (NumberFormatException e) {
            return Optional.empty(); // Validation reports it.
        }
    }

    /** What producers have for a numeric property, be it by Kafka's default. */
    public Optional<Long> producerNumber(String name) {
        String fallback =
                String.valueOf(ProducerConfig.configDef().defaultValues().get(name));
        return number(merged(PRODUCER).getOrDefault(name, fallback));
    }
}
