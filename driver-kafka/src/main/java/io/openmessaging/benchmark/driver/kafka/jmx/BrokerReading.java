package io.openmessaging.benchmark.driver.kafka.jmx;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One pass over a broker's MBeans. Each value has its own time, since a pass over a busy broker can take long. */
final class BrokerReading {
    record Value(double amount, long atNanos) {}

    private final Map<String, Value> values = new HashMap<>();

    /** Call it as soon as the value has come. */
    void put(String key, Optional<Double> amount) {
        amount.ifPresent(present -> put(key, present, System.nanoTime()));
    }

    BrokerReading put(String key, double amount, long atNanos) {
        values.put(key, new Value(amount, atNanos));
        return this;
    }

    /** These values, and the earlier ones for what this pass left out. */
    BrokerReading over(BrokerReading earlier) {
        BrokerReading both = new BrokerReading();
        both.values.putAll(earlier.values);
        both.values.putAll(values);
        return both;
    }

    Optional<Value> get(String key) {
        return Optional.ofNullable(values.get(key));
    }

    Stream<String> keys() {
        return values.keySet().stream();
    }
}
