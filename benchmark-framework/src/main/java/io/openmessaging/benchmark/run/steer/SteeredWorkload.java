package io.openmessaging.benchmark.run.steer;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.MessagingKeys;
import io.openmessaging.benchmark.config.RateScale;
import io.openmessaging.benchmark.config.RateSchedule;
import io.openmessaging.benchmark.config.StreamKeys;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.input.Place;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.input.Values;
import io.openmessaging.benchmark.config.value.Rate;
import io.openmessaging.benchmark.config.workload.WorkloadFile;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.text.Numbers;
import io.openmessaging.benchmark.text.Quantities;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * A workload with the changes made so far written into its {@code rateSchedule} and {@code testDuration}. The run
 * follows these keys as a later one would, so what is saved is what was run. Times count from the measured time's start.
 */
final class SteeredWorkload {
    private static final String RATE = MessagingKeys.PRODUCER_RATE.name();
    private static final String SCALE = MessagingKeys.SCALE.name();
    private static final String SCHEDULE = MessagingKeys.RATE_SCHEDULE.name();
    private static final MathContext DIGITS = new MathContext(12);

    private final Workload workload;
    /** By stream, the {@code producerRate} that was last written or set. */
    private final Map<String, Double> written;

    private final double scale;

    private SteeredWorkload(Workload workload, Map<String, Double> written, double scale) {
        this.workload = workload;
        this.written = written;
        this.scale = scale;
    }

    static SteeredWorkload of(Workload planned) {
        Map<String, Double> written = new LinkedHashMap<>();
        streamsOf(planned)
                .forEach((name, stream) -> written.put(name, scaleOf(stream).writtenRate()));
        return new SteeredWorkload(planned, written, scaleOf(planned).factor());
    }

    Workload workload() {
        return workload;
    }

    /** The keys mean what they do in a workload. They hold from this time on, in place of any planned changes. */
    SteeredWorkload with(List<Assignment> changes, long atNanos) {
        if (workload.messaging().rate().kind() != Rate.Kind.FIXED) {
            throw new BadInputException(
                    "this run sends flat out, so it has no rate to change; start one with a fixed producerRate");
        }
        Map<String, Double> newWritten = new LinkedHashMap<>(written);
        Set<String> moved = new HashSet<>();
        double newScale = scale;
        for (Assignment change : changes) {
            if (change.key().equalsIgnoreCase(SCALE)) {
                newScale = scaleOf(read(change, workload)).factor();
                moved.addAll(written.keySet());
            } else {
                String stream = streamOf(change);
                Workload own = Objects.requireNonNull(streamsOf(workload).get(stream));
                newWritten.put(stream, scaleOf(read(change.withinStream(), own)).writtenRate());
                moved.add(stream);
            }
        }
        Map<String, Double> rates = ratesAt(atNanos);
        for (String stream : moved) {
            rates.put(stream, Objects.requireNonNull(newWritten.get(stream)) * newScale);
        }
        double total = rates.values().stream().mapToDouble(rate -> rate).sum();
        if (Rate.parse(Numbers.exact(total)).kind() != Rate.Kind.FIXED) {
            throw new BadInputException("that comes to " + Numbers.number(total)
                    + " messages a second, which means flat out; set less than 10,000,000");
        }
        List<Map<String, Object>> entries = entriesUpTo(atNanos);
        entries.add(entry(atNanos, rates, false));
        return new SteeredWorkload(rewritten(workload.keys().with(SCHEDULE, entries)), newWritten, newScale);
    }

    SteeredWorkload endingAt(long atNanos) {
        List<Map<String, Object>> entries = entriesUpTo(atNanos);
        Settings keys = workload.keys().with(MessagingKeys.TEST_DURATION.name(), time(atNanos));
        return new SteeredWorkload(
                rewritten(entries.isEmpty() ? keys.without(SCHEDULE) : keys.with(SCHEDULE, entries)), written, scale);
    }

    /** By stream. Where the rate steps at this time, it is the one after the step. */
    Map<String, Double> ratesAt(long atNanos) {
        Map<String, Double> rates = new LinkedHashMap<>();
        streamsOf(workload)
                .forEach((name, stream) ->
                        rates.put(name, stream.messaging().rateSchedule().rateAt(atNanos)));
        return rates;
    }

    /** A ramp that is under way ends where it has got to. */
    private List<Map<String, Object>> entriesUpTo(long atNanos) {
        List<RateSchedule.Change> changes = workload.messaging().pacing().schedule();
        List<Settings> entries = workload.keys().sections(SCHEDULE);
        List<Map<String, Object>> kept = new ArrayList<>();
        for (int i = 0; i < changes.size(); i++) {
            RateSchedule.Change change = changes.get(i);
            if (change.atNanos() < atNanos || (change.atNanos() == atNanos && change.ramp())) {
                kept.add(entries.get(i).asMap());
            } else if (change.ramp()) {
                kept.add(entry(atNanos, ratesAt(atNanos), true));
            }
            if (change.atNanos() >= atNanos) {
                break;
            }
        }
        return kept;
    }

    /** With streams, the scale that most of them are at, and a rate for each of the others. */
    private Map<String, Object> entry(long atNanos, Map<String, Double> rates, boolean ramp) {
        Map<String, Object> entry = new LinkedHashMap<>(Map.of("at", time(atNanos)));
        Map<String, Number> scales = new LinkedHashMap<>();
        Map<String, Map<String, Number>> own = new LinkedHashMap<>();
        streamsOf(workload).forEach((name, stream) -> {
            double rate = Objects.requireNonNull(rates.get(name));
            scales.put(name, rounded(scaleOf(stream).at(rate)));
            own.put(name, Map.of("rate", rounded(rate / scaleOf(stream).factor())));
        });
        if (workload.streams().isEmpty()) {
            own.values().forEach(entry::putAll);
        } else {
            Number planned = rounded(scale);
            Number common = Collections.max(
                    scales.values(),
                    Comparator.comparingInt((Number each) -> Collections.frequency(scales.values(), each))
                            .thenComparing(planned::equals));
            entry.put(SCALE, common);
            own.keySet().removeIf(name -> common.equals(scales.get(name)));
            if (!own.isEmpty()) {
                entry.put(StreamKeys.STREAMS, own);
            }
        }
        if (ramp) {
            entry.put("ramp", true);
        }
        return entry;
    }

    private Workload rewritten(Settings keys) {
        return workload.streams().isEmpty()
                ? Workload.of(keys, workload.payloads())
                : Workload.ofStreams(
                        keys,
                        name -> Objects.requireNonNull(workload.streams().get(name))
                                .payloads());
    }

    private String streamOf(Assignment change) {
        Set<String> names = workload.streams().keySet();
        String rates = names.isEmpty() ? RATE : "streams.NAME." + RATE;
        if (!change.withinStream().key().equalsIgnoreCase(RATE)
                || change.stream().isPresent() == names.isEmpty()) {
            throw new BadInputException(change.place() + ": in this run, only " + SCALE + " and " + rates
                    + " can change" + (names.isEmpty() ? "" : "; its streams are " + String.join(", ", names)));
        }
        return change.stream()
                .map(wanted -> names.stream()
                        .filter(wanted::equalsIgnoreCase)
                        .findFirst()
                        .orElseThrow(() -> new BadInputException(
                                change.place() + ": there is no such stream, only " + String.join(", ", names))))
                .orElse("");
    }

    /** By the rules of a workload file, so that {@code 10MiB/s} means here what it does there. */
    private static Workload read(Assignment change, Workload stream) {
        List<Assignment> keys = List.of(
                given(
                        MessagingKeys.MESSAGE_SIZE.name(),
                        Math.max(1, Math.round(stream.messaging().bytesPerMessage()))),
                given(RATE, 1),
                change);
        return WorkloadFile.minimal()
                .resolve(keys, new Problems())
                .filter(read ->
                        !change.value().isEmpty() && read.messaging().rate().kind() == Rate.Kind.FIXED)
                .orElseThrow(() -> new BadInputException(change.place() + ": '" + change.value() + "' is not "
                        + (change.key().equalsIgnoreCase(SCALE)
                                ? "a factor above 0, such as 2"
                                : "a fixed rate above 0 and under 10,000,000, such as 3000 or 10MiB/s")));
    }

    private static Assignment given(String key, Object value) {
        return new Assignment(key, value.toString(), Place.of(key));
    }

    /** A workload that names no streams is one, with an empty name. */
    private static Map<String, Workload> streamsOf(Workload whole) {
        return whole.streams().isEmpty() ? Map.of("", whole) : whole.streams();
    }

    private static RateScale scaleOf(Workload stream) {
        return stream.messaging().pacing().scale();
    }

    private static Number rounded(double value) {
        return Values.compact(BigDecimal.valueOf(value).round(DIGITS));
    }

    private static String time(long nanos) {
        return Quantities.format(Duration.ofNanos(nanos));
    }
}
