package io.openmessaging.benchmark.config.workload;

import io.openmessaging.benchmark.config.MessagingKeys;
import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.StreamKeys;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.input.KeyTable;
import io.openmessaging.benchmark.config.input.Node;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.value.Rate;
import io.openmessaging.benchmark.spi.Settings;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Resolves each stream by the rules of a workload without streams, and the keys of the run once. */
final class StreamRules {
    private static final String STREAMS = StreamKeys.STREAMS;
    private static final KeyTable KEYS = new KeyTable(MessagingKeys.all().stream()
            .filter(key -> StreamKeys.fitsInStream(key.name()))
            .toList());
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,248}");

    /** Stands in for the streams while the rules between the run's own keys are applied. */
    private static final Map<String, String> ANY_TRAFFIC =
            Map.of("messageSize", "100", "producerRate", "1", "subscriptionsPerTopic", "1");

    private final Node.Mapping written;
    private final Function<Node.Mapping, Optional<Workload>> rules;
    private final Problems problems;

    StreamRules(Node.Mapping written, Function<Node.Mapping, Optional<Workload>> rules, Problems problems) {
        this.written = written;
        this.rules = rules;
        this.problems = problems;
    }

    Optional<Workload> resolve() {
        int earlierErrors = problems.errorCount();
        Optional<Settings> run = resolveRun();
        Map<String, Workload> streams = new LinkedHashMap<>();
        listed().forEach((name, keys) ->
                problems.inStream(name, () -> resolveStream(keys)).ifPresent(stream -> streams.put(name, stream)));
        refuseSharedTopics(streams);
        boolean flatOut =
                !streams.isEmpty() && streams.values().stream().allMatch(stream -> isFlatOut(stream.messaging()));
        streams.forEach((name, stream) -> {
            if (!flatOut && isFlatOut(stream.messaging())) {
                problems.error(
                        written.placeOf(STREAMS + "." + name + ".producerRate"),
                        "stream " + name
                                + ": producerRate: streams run flat out only all together; give this one a rate, or all of them max");
            }
        });
        if (run.isEmpty() || problems.errorCount() > earlierErrors) {
            return Optional.empty();
        }
        Map<String, Object> sections = new LinkedHashMap<>();
        streams.forEach((name, stream) ->
                sections.put(name, only(stream.keys(), StreamKeys::fitsInStream).asMap()));
        Workload whole = Workload.ofStreams(
                run.get().with(STREAMS, sections),
                name -> Objects.requireNonNull(streams.get(name)).payloads());
        if (!flatOut && whole.messaging().pacing().scale().writtenRate() == 0) {
            problems.error(
                    written.placeOf(STREAMS),
                    "the streams' rates come to 10,000,000 messages a second or more; write lower ones, and multiply them with scale");
        }
        return Optional.of(whole);
    }

    /** Also for a workload without streams, whose schedule can name none. */
    static void checkSchedule(Workload workload, Node.Mapping written, Problems problems) {
        String schedule = MessagingKeys.RATE_SCHEDULE.name();
        for (Settings entry : workload.keys().sections(schedule)) {
            Settings named = entry.section(STREAMS);
            named.asMap().keySet().stream()
                    .filter(name -> !workload.streams().containsKey(name)
                            || !named.section(name).has("rate"))
                    .forEach(
                            name -> problems.error(
                                    written.placeOf(schedule),
                                    schedule + ": " + name
                                            + " must be a stream of this workload, and have a rate, as in streams: {orders: {rate: 100}}"));
        }
    }

    private Optional<Settings> resolveRun() {
        Node.Mapping keys = only(written, key -> !StreamKeys.isTraffic(key)).without(STREAMS);
        for (String key : StreamKeys.WITHOUT_STREAMS) {
            keys.find(key).ifPresent(value -> problems.error(value.place(), withoutStreams(key)));
            keys = keys.without(key);
        }
        keys.find(MessagingKeys.RATE_SCHEDULE.name()).stream()
                .flatMap(schedule -> schedule.items().stream())
                .filter(entry -> entry instanceof Node.Mapping change && change.has("rate"))
                .forEach(
                        entry -> problems.error(
                                entry.place(),
                                "rateSchedule: each stream has a rate of its own, so write scale in place of rate, such as {at: 1m, scale: 2}"));
        for (Map.Entry<String, String> key : ANY_TRAFFIC.entrySet()) {
            keys = keys.with(key.getKey(), Node.Scalar.of(key.getValue(), keys.place()));
        }
        return rules.apply(keys)
                .map(run -> only(
                        run.keys(), key -> !StreamKeys.isTraffic(key) && !StreamKeys.WITHOUT_STREAMS.contains(key)));
    }

    private Map<String, Node.Mapping> listed() {
        Map<String, Node.Mapping> streams = new LinkedHashMap<>();
        if (!(written.find(STREAMS).orElseThrow() instanceof Node.Mapping all)
                || all.entries().isEmpty()) {
            problems.error(
                    written.placeOf(STREAMS),
                    "streams: write each stream's name with its keys below it, such as orders: {producerRate: 100, messageSize: 500}");
            return streams;
        }
        all.entries().forEach((name, value) -> {
            if (!NAME.matcher(name).matches()) {
                problems.error(
                        value.place(),
                        "streams: '" + name
                                + "' cannot name a stream, since it becomes part of figures' names; use letters, digits, - and _");
            } else if (streams.keySet().stream().anyMatch(name::equalsIgnoreCase)) {
                problems.error(
                        value.place(),
                        "streams: " + name + " differs from another stream only in its capitals; rename it");
            } else if (value instanceof Node.Mapping keys) {
                streams.put(name, keys);
            } else {
                problems.error(
                        value.place(),
                        "stream " + name + ": expected indented keys below it, such as producerRate and messageSize");
            }
        });
        return streams;
    }

    private Optional<Workload> resolveStream(Node.Mapping own) {
        Map<String, Node> keys = new LinkedHashMap<>(only(
                        written,
                        key -> StreamKeys.isTraffic(key)
                                ? own.entries().keySet().stream().noneMatch(later -> WorkloadFile.replaces(later, key))
                                : StreamKeys.SHARED.stream().anyMatch(key::equalsIgnoreCase))
                .entries());
        own.entries().forEach((key, value) -> {
            if (!WorkloadFile.resemblesKey(key)) {
                problems.error(value.place(), KEYS.refusalOf(key));
            } else if (StreamKeys.fitsInStream(key)) {
                keys.put(key, value);
            } else if (StreamKeys.WITHOUT_STREAMS.stream().anyMatch(key::equalsIgnoreCase)) {
                problems.error(value.place(), withoutStreams(key));
            } else {
                problems.error(value.place(), key + " holds for the whole run; move it to the top of the workload");
            }
        });
        Node.Mapping stream = new Node.Mapping(keys, own.place());
        if (!stream.has("producerRate")) {
            problems.error(own.place(), "producerRate is missing; write messages a second, such as producerRate: 1000");
            return Optional.empty();
        }
        return rules.apply(stream).filter(resolved -> isPaced(resolved.messaging(), stream));
    }

    private boolean isPaced(MessagingWorkload stream, Node.Mapping keys) {
        boolean paced = isFlatOut(stream) || stream.pacing().scale().writtenRate() > 0;
        if (stream.producersPerTopic() == 0) {
            problems.error(
                    keys.placeOf("producersPerTopic"),
                    "producersPerTopic is 0, and a stream needs producers; write 1 or more");
        } else if (!paced) {
            problems.error(
                    keys.placeOf("producerRate"),
                    "producerRate: a stream cannot be searched by itself; to find the limit, write a rate, and scale: search at the top");
        }
        return paced;
    }

    private static boolean isFlatOut(MessagingWorkload stream) {
        return stream.rate().kind() == Rate.Kind.FLAT_OUT;
    }

    /** Each would take the other's messages for strangers'. */
    private void refuseSharedTopics(Map<String, Workload> streams) {
        Map<String, String> users = new HashMap<>();
        streams.forEach((name, stream) -> stream.demand().named().all().forEach(topic -> {
            String other = users.putIfAbsent(topic, name);
            if (other != null) {
                problems.error(
                        written.placeOf(STREAMS + "." + name),
                        "stream " + name + ": the stream " + other + " names the topic " + topic
                                + " too; give each stream its own");
            }
        }));
    }

    private static String withoutStreams(String key) {
        return key
                + " does not go with streams, which run at their rates for testDuration; remove it, or use a workload without streams";
    }

    private static Node.Mapping only(Node.Mapping keys, Predicate<String> wanted) {
        Map<String, Node> kept = new LinkedHashMap<>(keys.entries());
        kept.keySet().removeIf(wanted.negate());
        return new Node.Mapping(kept, keys.place());
    }

    private static Settings only(Settings keys, Predicate<String> wanted) {
        Map<String, Object> kept = new LinkedHashMap<>(keys.asMap());
        kept.keySet().removeIf(wanted.negate());
        return new Settings(kept);
    }
}
