package io.openmessaging.benchmark.embedded.kafka;

import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.child.ChildMain;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.utils.Time;
import scala.Option;

/**
 * Runs in a broker's own JVM: checks the settings, formats the storage, starts Kafka, and says when it is ready. It links
 * only to what every release from 3.5 on has.
 */
public final class BrokerMain {
    /** The fact that names the release. */
    static final String VERSION = "kafka.version";

    /** The fact that lists the settings that Kafka does not know. */
    static final String UNKNOWN_SETTINGS = "broker.unknownSettings";

    /** Beside the properties file, if JMX is wanted: the port on one line, the password on the next. */
    static final String JMX_FILE = "jmx.txt";

    /** Beside the properties file: the names of those that were asked for, one a line. A release may lack our defaults. */
    static final String ASKED_FILE = "asked.txt";

    /** Before 3.8, no setting shortens it. */
    private static final Duration FIXED_TIMER_DELAY = Duration.ofSeconds(30);

    private BrokerMain() {}

    /** Takes the properties file, the cluster's id, the number of brokers to wait for, and the file to write when ready. */
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException, InterruptedException {
        Path file = Path.of(arguments[0]);
        Properties properties = load(Files.newInputStream(file));
        KafkaConfig config = KafkaConfig.fromProps(properties, false);
        Set<String> known = config.values().keySet();
        String version = load(KafkaConfig.class.getResourceAsStream("/kafka/kafka-version.properties"))
                .getProperty("version");
        List<String> unknown =
                PropertyNames.unknown(Set.copyOf(Files.readAllLines(file.resolveSibling(ASKED_FILE))), known, version);
        StorageFormat.run(arguments[0], arguments[1]);
        Path jmx = file.resolveSibling(JMX_FILE);
        if (Files.exists(jmx)) {
            List<String> lines = Files.readAllLines(jmx);
            LoopbackJmx.serve(Integer.parseInt(lines.get(0)), lines.get(1));
        }
        KafkaRaftServer server = new KafkaRaftServer(config, Time.SYSTEM);
        server.startup();
        // SIGTERM is a controlled shutdown, as for an installed broker.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            server.shutdown();
            server.awaitShutdown();
        }));
        awaitPeers(server, Integer.parseInt(arguments[2]));
        if (!known.contains("log.initial.task.delay.ms")
                && (properties.containsKey("log.flush.scheduler.interval.ms")
                        || properties.containsKey("log.retention.check.interval.ms"))) {
            // Until these timers start, flush.ms and retention do nothing.
            Thread.sleep(FIXED_TIMER_DELAY.toMillis());
        }
        announce(Path.of(arguments[3]), version, unknown);
        server.awaitShutdown();
    }

    private static Properties load(InputStream source) throws IOException {
        try (source) {
            Properties properties = new Properties();
            properties.load(source);
            return properties;
        }
    }

    /** A client may ask any broker about the cluster, so each must know of all the others. */
    private static void awaitPeers(KafkaRaftServer server, int brokers)
            throws ReflectiveOperationException, InterruptedException {
        // Asking through an admin client would load hundreds of classes that a broker has no use for.
        Field field = KafkaRaftServer.class.getDeclaredField("broker");
        field.setAccessible(true);
        Object broker = ((Option<?>) field.get(server)).get();
        Object cache = broker.getClass().getMethod("metadataCache").invoke(broker);
        Method isAlive = cache.getClass().getMethod("hasAliveBroker", int.class);
        for (int id = 1; id <= brokers; id++) {
            while (!(Boolean) isAlive.invoke(cache, id)) {
                Thread.sleep(10L * Timeouts.factor());
            }
        }
    }

    private static void announce(Path readyFile, String version, List<String> unknown) throws IOException {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put(VERSION, version);
        facts.put("broker.java.vendor", System.getProperty("java.vendor"));
        facts.put("broker.java.version", Runtime.version().toString());
        facts.put("broker.heap", (Runtime.getRuntime().maxMemory() >> 20) + "MiB");
        // Only these flags: system properties may hold secrets.
        facts.put(
                "broker.jvmFlags",
                ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                        .filter(flag -> flag.startsWith("-X") && !flag.startsWith("-XX:ErrorFile"))
                        .collect(Collectors.joining(" ")));
        if (!unknown.isEmpty()) {
            facts.put(UNKNOWN_SETTINGS, String.join(", ", unknown));
        }
        ChildMain.announce(readyFile, facts);
    }
}
