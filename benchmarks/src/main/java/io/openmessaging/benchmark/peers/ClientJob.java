package io.openmessaging.benchmark.peers;

import io.openmessaging.benchmark.config.Arrivals;
import io.openmessaging.benchmark.config.Variety;
import io.openmessaging.benchmark.config.value.KeyDistributor;
import io.openmessaging.benchmark.load.SendSettings;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What a compared program is to do. The Go and C programs read the same variables of the environment.
 *
 * <p>A program prints its version once it is ready. Each line on its input is then a turn: the milliseconds for which
 * to send, or if it only reads, the count of messages to reach. When all is acknowledged and read, it prints how many
 * messages it has handled so far. It exits on any error, and when its input ends.
 *
 * @param rate messages a second; 0 for flat out
 * @param payloads a file of payloads, one after another, to be sent in turn
 * @param keys a file with a key on each line, to be sent in turn; empty for none
 * @param authority the PEM file that the broker is trusted by; empty for plain text
 * @param originNanos on the monotonic clock, so that one process can time another's stamps
 */
public record ClientJob(
        boolean sends,
        boolean reads,
        String broker,
        String topic,
        int size,
        int batchBytes,
        int lingerMillis,
        String codec,
        int rate,
        String payloads,
        String keys,
        String authority,
        long originNanos) {
    public static final long STAMP_KEY = 1;
    /** A workload's defaults. */
    public static final int POOL_SIZE = 1000;

    private static final double RANDOM_SHARE = 0.5;

    public static ClientJob fromEnvironment() {
        return new ClientJob(
                number("SENDS") == 1,
                number("READS") == 1,
                text("BROKER"),
                text("TOPIC"),
                number("SIZE"),
                number("BATCH_BYTES"),
                number("LINGER_MS"),
                text("CODEC"),
                number("RATE"),
                text("PAYLOADS"),
                text("KEYS"),
                text("AUTHORITY"),
                Long.parseLong(text("ORIGIN")));
    }

    private static String text(String name) {
        return Objects.requireNonNull(System.getenv("COST_" + name), name);
    }

    private static int number(String name) {
        return Integer.parseInt(text(name));
    }

    public Map<String, String> environment() {
        Map<String, Object> values = new HashMap<>(Map.of(
                "SENDS", sends ? 1 : 0,
                "READS", reads ? 1 : 0,
                "BROKER", broker,
                "TOPIC", topic,
                "SIZE", size,
                "BATCH_BYTES", batchBytes,
                "LINGER_MS", lingerMillis));
        values.putAll(Map.of(
                "CODEC", codec,
                "RATE", rate,
                "PAYLOADS", payloads,
                "KEYS", keys,
                "AUTHORITY", authority,
                "ORIGIN", originNanos));
        Map<String, String> variables = new HashMap<>();
        values.forEach((name, value) -> variables.put("COST_" + name, value.toString()));
        return variables;
    }

    /** What the engine sends. The peers' files are made from it too. */
    public SendSettings traffic() {
        return new SendSettings(
                List.of(),
                size,
                RANDOM_SHARE,
                POOL_SIZE,
                1,
                STAMP_KEY,
                keys.isEmpty() ? KeyDistributor.NO_KEY : KeyDistributor.KEY_ROUND_ROBIN,
                0,
                1,
                Variety.PLAIN,
                codec.equals("none") ? 0 : batchBytes,
                null,
                Map.of(),
                false,
                Arrivals.EVEN);
    }

    public Map<String, String> commonProperties() {
        Map<String, String> properties = new HashMap<>(
                Map.of("bootstrap.servers", broker, "send.buffer.bytes", "-1", "receive.buffer.bytes", "-1"));
        if (!authority.isEmpty()) {
            properties.putAll(Map.of(
                    "security.protocol", "SSL", "ssl.truststore.type", "PEM", "ssl.truststore.location", authority));
        }
        return properties;
    }

    public Map<String, String> producerProperties() {
        return Map.of(
                "acks",
                "all",
                "enable.idempotence",
                "true",
                "linger.ms",
                String.valueOf(lingerMillis),
                "batch.size",
                String.valueOf(batchBytes),
                "compression.type",
                codec);
    }

    public Map<String, String> consumerProperties() {
        return Map.of(
                "auto.offset.reset", "earliest",
                "enable.auto.commit", "false",
                "check.crcs", "true",
                "max.partition.fetch.bytes", "1048576");
    }

    /** For Kafka's own consumer, whose default of 500 records a poll costs it CPU. */
    public static Map<String, String> longPolls() {
        return Map.of("max.poll.records", "10000");
    }

    /** Plays the turns that come on the input, and then ends the process. */
    public static void serve(String version, Turn turn) throws Exception {
        System.out.println(version);
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            System.out.println(turn.play(Long.parseLong(line)));
        }
        Runtime.getRuntime().halt(0);
    }

    public static void die(Throwable failure) {
        failure.printStackTrace(System.err);
        Runtime.getRuntime().halt(1);
    }

    /** One turn of a program. */
    public interface Turn {
        long play(long amount) throws Exception;
    }
}
