package io.openmessaging.benchmark.driver.kafka.client;

import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * How a driver file asks producers to use transactions.
 *
 * @param size the sends in a full transaction
 * @param linger how long after its first send a transaction stops waiting for more
 * @param abortRatio the share of the transactions to abort on purpose
 */
public record Transactions(int size, Duration linger, double abortRatio) {
    public static final String SIZE = "requestsPerTransaction";
    public static final String LINGER = "transactionLinger";
    public static final String ABORT_RATIO = "transactionAbortRatio";
    public static final String ID = "transactional.id";

    /** Empty when the file asks for none. */
    public static Optional<Transactions> of(Settings file) {
        return file.integer(SIZE)
                .filter(size -> size > 0)
                .map(size -> new Transactions(
                        (int) Math.min(size, Integer.MAX_VALUE),
                        file.duration(LINGER).orElse(Duration.ofMillis(100)),
                        file.number(ABORT_RATIO).orElse(0.0)));
    }

    public static List<Problem> validate(KafkaDriverFile file) {
        Settings settings = file.settings();
        List<Problem> problems = new ArrayList<>();
        if (settings.integer(SIZE).orElse(0L) < 0) {
            problems.add(Problem.error(SIZE, "must be 1 or more, or 0 for no transactions"));
        }
        double ratio = settings.number(ABORT_RATIO).orElse(0.0);
        if (ratio < 0 || ratio >= 1) {
            problems.add(Problem.error(ABORT_RATIO, "must be from 0 to below 1, such as 0.1 for one in ten"));
        }
        Optional<Transactions> wanted = of(settings);
        if (wanted.isPresent()) {
            wanted.get().checkClients(file, problems);
        } else if (file.usesClient("standard")
                && file.merged(KafkaDriverFile.PRODUCER).containsKey(ID)) {
            problems.add(Problem.error(
                    file.keyOf(KafkaDriverFile.PRODUCER, ID),
                    "every send would fail outside a transaction; remove it, or set " + SIZE));
        } else if (ratio > 0) {
            problems.add(Problem.ignored(ABORT_RATIO, "has no effect without " + SIZE));
        }
        return problems;
    }

    private void checkClients(KafkaDriverFile file, List<Problem> problems) {
        Map<String, String> producer = file.merged(KafkaDriverFile.PRODUCER);
        Map<String, String> breaking =
                new TreeMap<>(Map.of("acks", "0|1", "enable.idempotence", "(?i)false", "retries", "0"));
        breaking.forEach((name, values) -> {
            if (producer.getOrDefault(name, "").matches(values)) {
                problems.add(Problem.error(
                        file.keyOf(KafkaDriverFile.PRODUCER, name),
                        "transactions need acks=all, idempotence and retries; remove this, or " + SIZE));
            }
        });
        long timeoutMillis =
                KafkaDriverFile.number(producer.get("transaction.timeout.ms")).orElse(60_000L);
        if (linger.toMillis() >= timeoutMillis) {
            problems.add(Problem.error(
                    LINGER,
                    "must be under transaction.timeout.ms, which is " + timeoutMillis + ", or the brokers abort"));
        }
        if (abortRatio > 0
                && "read_uncommitted"
                        .equals(file.merged(KafkaDriverFile.CONSUMER).get(KafkaDriverFile.ISOLATION))) {
            problems.add(Problem.warning(
                    file.keyOf(KafkaDriverFile.CONSUMER, KafkaDriverFile.ISOLATION),
                    "these consumers will receive aborted messages, and the delivery check will fail"));
        }
    }

    /** Spreads the aborts evenly over a producer's transactions, which count from 0. The first always commits. */
    public boolean aborts(long transaction) {
        return Math.floor((transaction + 1) * abortRatio) > Math.floor(transaction * abortRatio);
    }
}
