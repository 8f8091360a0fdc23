package io.openmessaging.benchmark.embedded.kafka;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.child.ChildMain;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import kafka.server.BrokerServer;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.common.utils.internals.AppInfoParser;
import scala.Option;

/** Runs in a broker's own JVM: checks the settings, formats the storage, starts Kafka, and says when it is ready. */
public final class BrokerMain {
    /** The fact that lists the settings that Kafka does not know. */
    static final String UNKNOWN_SETTINGS = "broker.unknownSettings";

    /** Beside the properties file, if JMX is wanted: the port on one line, the password on the next. */
    static final String JMX_FILE = "jmx.txt";

    private BrokerMain() {}

    /** Takes the properties file, the cluster's id, the number of brokers, and the file to write when ready. */
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException, InterruptedException {
        Properties properties = Utils.loadProps(arguments[0]);
        List<String> unknown = PropertyNames.unknown(
                properties.stringPropertyNames(), KafkaConfig.configDef().names());
        KafkaConfig config = KafkaConfig.fromProps(properties, false);
        String[] format = {"format", "--ignore-formatted", "--config=" + arguments[0], "--cluster-id=" + arguments[1]};
        if (StorageTool.execute(format, System.out) != 0) {
            throw new BenchmarkException("Kafka could not format its storage");
        }
        Path jmx = Path.of(arguments[0]).resolveSibling(JMX_FILE);
        if (Files.exists(jmx)) {
            List<String> lines = Files.readAllLines(jmx);
            LoopbackJmx.serve(Integer.parseInt(lines.get(0)), lines.get(1));
        }
        KafkaRaftServer server = new KafkaRaftServer(config, Time.SYSTEM);
        server.startup();
        awaitPeers(server, Integer.parseInt(arguments[2]));
        announce(Path.of(arguments[3]), unknown);
        server.awaitShutdown();
    }

    /** A client may ask any broker about the cluster, so each must know of all the others. */
    private static void awaitPeers(KafkaRaftServer server, int brokers)
            throws ReflectiveOperationException, InterruptedException {
        // Asking through an admin client would load hundreds of classes that a broker has no use for.
        Field field = KafkaRaftServer.class.getDeclaredField("broker");
        field.setAccessible(true);
        BrokerServer broker = (BrokerServer) ((Option<?>) field.get(server)).get();
        while (!IntStream.rangeClosed(1, brokers).allMatch(broker.metadataCache()::hasAliveBroker)) {
            Thread.sleep(10L * Timeouts.factor());
        }
    }

    private static void announce(Path readyFile, List<String> unknown) throws IOException {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("kafka.version", AppInfoParser.getVersion());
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
