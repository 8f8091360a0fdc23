package io.openmessaging.benchmark.config.value;

import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.text.Numbers;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a price list says of one run. Prices are after any discount. It travels among a priced run's facts.
 *
 * @param facts by the price list's keys, with {@link #SOURCE} and {@link #ENTRY}
 */
public record Tariff(Map<String, String> facts) {
    public static final Key CURRENCY = Key.of("currency", Key.Type.TEXT, "Such as EUR. A cent is a hundredth of it.");
    public static final Key PER_HOUR = Key.of("perHour", Key.Type.NUMBER, "An hour of all the machines under test.");
    public static final Key RETENTION =
            Key.of("retention", Key.Type.DURATION, "How long messages are kept in production, such as `7d`.");
    public static final Key LOCAL_RETENTION =
            Key.of("localRetention", Key.Type.DURATION, "With tiering, how long they stay on the disks too.");
    public static final Key SEGMENT_SIZE =
            Key.of("segmentSize", Key.Type.SIZE, "With tiering, the size of a segment in production, such as `1GiB`.");
    public static final Key EXAMPLE =
            Key.of("example", Key.Type.FLAG, "The prices are made up, and every answer says so.");

    /** Where the prices come from, in words for the report. */
    public static final String SOURCE = "source";

    /** The labels of the list's entry that fits the run. */
    public static final String ENTRY = "entry";

    public Tariff {
        facts = Collections.unmodifiableMap(new LinkedHashMap<>(facts));
    }

    public String currency() {
        return facts.getOrDefault(CURRENCY.name(), "");
    }

    public Optional<Double> price(Billed part) {
        return values().number(part.key().name());
    }

    /** Of all the machines, however many there are. */
    public Optional<Double> perHour() {
        return values().number(PER_HOUR.name());
    }

    /** Whether one price stands for all the machines of both. */
    public boolean sharesFlatPrice(Tariff other) {
        return perHour().isPresent()
                && perHour().equals(other.perHour())
                && Objects.equals(facts.get(ENTRY), other.facts.get(ENTRY));
    }

    public Optional<Duration> retention() {
        return values().duration(RETENTION.name());
    }

    public Optional<Duration> localRetention() {
        return values().duration(LOCAL_RETENTION.name());
    }

    public Optional<Long> segmentBytes() {
        return values().bytes(SEGMENT_SIZE.name());
    }

    public boolean isExample() {
        return values().flag(EXAMPLE.name()).orElse(false);
    }

    public boolean pricesMoreThanMachines() {
        return Stream.of(Billed.values())
                .anyMatch(part -> part != Billed.MACHINES && price(part).isPresent());
    }

    /** With the price that the run was given for its machines. */
    public Tariff with(Price given) {
        Map<String, String> all = new LinkedHashMap<>(facts);
        all.put(PER_HOUR.name(), Numbers.exact(given.perHour()));
        return new Tariff(all);
    }

    private Settings values() {
        return new Settings(facts);
    }
}
