package io.openmessaging.benchmark.config.workload;

import static io.openmessaging.benchmark.config.MessagingKeys.MESSAGE_SIZE;

import io.openmessaging.benchmark.config.MessagingKeys;
import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.Pacing;
import io.openmessaging.benchmark.config.RateScale;
import io.openmessaging.benchmark.config.Variety;
import io.openmessaging.benchmark.config.input.Values;
import io.openmessaging.benchmark.config.value.Rate;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.text.Quantities;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns a workload's rates into messages a second, and checks them against its shape. */
final class RateRules {
    private static final double LEAST_RATE = 0.001;
    private static final double LEAST_SCALE = 1e-6;
    private static final List<String> OTHER_RATES =
            List.of("warmupProducerRate", "buildProducerRate", "drainProducerRate", "consumerRate", "searchStartRate");

    private final WorkloadDraft draft;

    RateRules(WorkloadDraft draft) {
        this.draft = draft;
    }

    /** Needs the message size. */
    void read() {
        // How Redpanda's fork writes that there is none.
        if (draft.values().text("drainProducerRate").equals(Optional.of("-1"))) {
            draft.remove("drainProducerRate");
        }
        OTHER_RATES.forEach(key -> draft.values()
                .text(key)
                .ifPresent(text ->
                        draft.reporting(key, () -> draft.put(key, rate(text, key.equals("drainProducerRate"))))));

        readProducerRate();
        draft.values()
                .find(MessagingKeys.SCALE)
                .ifPresent(text -> draft.reporting("scale", () -> readScale(Values.trim(text))));
        if (draft.values().sections("rateSchedule").isEmpty()) {
            draft.remove("rateSchedule");
        } else {
            draft.reporting("rateSchedule", this::readSchedule);
        }
    }

    void checkMix(MessagingWorkload workload) {
        Pacing pacing = workload.pacing();
        boolean search = workload.rate().kind() == Rate.Kind.SEARCH;
        boolean drains = workload.backlogBytes() > 0 || workload.prefillBytes() > 0;
        if (!pacing.schedule().isEmpty()) {
            if (drains || workload.messageCount() > 0 || workload.rate().kind() != Rate.Kind.FIXED) {
                draft.error(
                        "rateSchedule",
                        "rateSchedule needs a fixed producerRate to start from and a testDuration, and goes with no backlog, prefill or messageCount");
            } else if (pacing.schedule().get(pacing.schedule().size() - 1).atNanos()
                    > workload.duration().toNanos()) {
                draft.warning("rateSchedule", "the test ends before the last entry of rateSchedule");
            }
        }
        ignoredUnless(workload.backlogBytes() > 0, "buildProducerRate", "a consumerBacklogSize");
        ignoredUnless(drains, "drainProducerRate", "a backlog or prefill");
        checkScale(workload);
        ignoredUnless(search && !pacing.scale().searched(), "searchStartRate", "producerRate: 0");
        ignoredUnless(!search, "warmupProducerRate", "a rate that is not searched for");
    }

    private void readScale(String text) {
        if (text.equalsIgnoreCase(RateScale.SEARCH)) {
            draft.put("scale", RateScale.SEARCH);
            return;
        }
        try {
            Number factor = (Number) Values.parse(Key.number("scale", ""), text);
            if (factor.doubleValue() < LEAST_SCALE || factor.doubleValue() > 1 / LEAST_SCALE) {
                throw new IllegalArgumentException("'" + text + "' is out of range; write a factor above 0, such as 2");
            }
            draft.put("scale", factor);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(e.getMessage() + " (search works too)", e);
        }
    }

    private void checkScale(MessagingWorkload workload) {
        RateScale scale = workload.pacing().scale();
        draft.refuse(
                scale.writtenRate() == 0 && (scale.searched() || scale.factor() != 1),
                "scale",
                "scale needs a producerRate to multiply; write one in messages or bytes a second, or remove scale");
    }

    private void ignoredUnless(boolean applies, String key, String need) {
        if (!applies && draft.values().has(key)) {
            draft.warning(key, key + " is ignored, since it needs " + need);
        }
    }

    private void readProducerRate() {
        String text = draft.writtenText("producerRate");
        if (text.equalsIgnoreCase("max")) {
            draft.put("producerRate", "max");
        } else if (draft.values().has("producerRate")) {
            try {
                BigDecimal rate = messagesPerSecond(text);
                if (rate.signum() < 0) {
                    draft.warning(
                            "producerRate",
                            "a negative producerRate searches for the highest rate, as in OMB; for flat out, write max");
                }
                draft.put("producerRate", Values.compact(rate));
            } catch (IllegalArgumentException e) {
                draft.error("producerRate", "producerRate: " + e.getMessage() + " (100MiB/s and max work too)");
            }
        }
    }

    private void readSchedule() {
        List<Map<String, Object>> entries = new ArrayList<>();
        Duration before = Duration.ofNanos(-1);
        boolean afterRamp = false;
        for (Settings entry : draft.values().sections("rateSchedule")) {
            String which = "entry " + (entries.size() + 1);
            Duration at = entry.duration("at")
                    .orElseThrow(() -> new IllegalArgumentException(which + " needs a time, such as at: 1m"));
            draft.requireOnGrid("rateSchedule", at);
            boolean ramp = entry.flag("ramp").orElse(false);
            // A step may follow a ramp at once.
            if (at.compareTo(before) < 0 || (at.equals(before) && (ramp || !afterRamp))) {
                throw new IllegalArgumentException(
                        which + " is not later than the one before; put them in order of time");
            }
            before = at;
            afterRamp = ramp;
            if (entry.has("scale") && entry.has("rate")) {
                throw new IllegalArgumentException(which + " has a rate and a scale; keep one");
            }
            entries.add(
                    entry.has("scale")
                            ? entry.asMap()
                            : entry.with(
                                            "rate",
                                            rate(
                                                    entry.text("rate")
                                                            .orElseThrow(() -> new IllegalArgumentException(
                                                                    which + " needs a rate or a scale")),
                                                    true))
                                    .asMap());
        }
        draft.put("rateSchedule", entries);
        Stream<Number> rates = entries.stream().flatMap(entry -> Stream.ofNullable((Number) entry.get("rate")));
        rates.filter(rate -> rate.doubleValue() > 0)
                .findFirst()
                .ifPresent(first -> draft.putIfAbsent("producerRate", first));
    }

    private Number rate(String text, boolean mayBeZero) {
        BigDecimal rate = messagesPerSecond(Values.trim(text));
        if (rate.signum() < 0 || (rate.signum() == 0 && !mayBeZero)) {
            throw new IllegalArgumentException(
                    "'" + text + "' is too low; write " + (mayBeZero ? "0 or more" : "more than 0, or remove the key"));
        }
        return Values.compact(rate);
    }

    private BigDecimal messagesPerSecond(String text) {
        String amount = Values.count(text.replaceFirst("(?i)\\s*/s$", ""));
        // A small b may mean bits, so it is refused with the other texts that are no number.
        BigDecimal rate = text.matches(".*B\\s*/[sS]")
                ? BigDecimal.valueOf((double) Quantities.bytes(amount)
                        / Variety.bytesPerMessage(
                                draft.whole(MESSAGE_SIZE), draft.values().get(MessagingKeys.TOMBSTONE_RATIO)))
                : Quantities.number(amount);
        if (text.matches(".*B\\s*/[sS]") && Rate.parse(rate.toPlainString()).kind() == Rate.Kind.FLAT_OUT) {
            throw new IllegalArgumentException(
                    "'" + text + "' is 10,000,000 messages a second or more, which means flat out; write less");
        }
        if (rate.signum() > 0 && rate.doubleValue() < LEAST_RATE) {
            throw new IllegalArgumentException("'" + text + "' is under the least rate, 0.001 messages a second");
        }
        return rate;
    }
}
