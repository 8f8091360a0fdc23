package io.openmessaging.benchmark.config.fork;

import io.openmessaging.benchmark.config.input.KeyTable;
import io.openmessaging.benchmark.config.input.Node;
import io.openmessaging.benchmark.config.input.Problems;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The keys and class names of OMB's forks, each with what becomes of it. Nothing past this table sees them. */
public final class Forks {
    private static final String PACKAGE = "io.openmessaging.benchmark.driver.";
    private static final String KAFKA = PACKAGE + "kafka.KafkaBenchmarkDriver";

    /**
     * One key or class name.
     *
     * @param meaning as the manual shows it
     */
    public record Row(String name, String forks, String meaning, Consumer<ForkEdit> effect) {}

    /** A row may read the keys of the rows after it. */
    public static final List<Row> WORKLOAD = List.of(
            topics("existingTopicList", "Redpanda", "existingTopics"),
            topics("existingProduceTopicList", "Redpanda", "produceTopics"),
            topics("existingConsumeTopicList", "Redpanda", "consumeTopics"),
            topics("topicNames", "Others", "existingTopics"),
            topics("topicName", "Event Hubs", "existingTopics"),
            interval("sampleRateMillis", "Redpanda, Vanlightly"),
            interval("logIntervalMillis", "AutoMQ"),
            new Row("consumerOnly", "Confluent", "`drainProducerRate: 0`", edit -> pauseInDrain(edit, edit.isOn())),
            new Row(
                    "producerPauseDuringDrain",
                    "DataStax",
                    "`drainProducerRate: 0`",
                    edit -> pauseInDrain(edit, edit.number() > 0)),
            new Row("warmupProducerRate", "Vanlightly", "The same; -1 leaves it out", edit -> {
                if (!edit.text().startsWith("-")) {
                    edit.put("warmupProducerRate", edit.value());
                }
            }),
            new Row("backlogProducerRate", "Vanlightly", "`buildProducerRate`, with a warning", edit -> {
                if (edit.number() > 0) {
                    edit.warn(
                            "read as buildProducerRate; Dimster means drainProducerRate by it, so write one of those");
                    edit.rename("buildProducerRate", edit.value());
                }
            }),
            perTopic("partitionsPerTopicList", "partitionsPerTopic"),
            perTopic("producersPerTopicList", "producersPerTopic"),
            new Row(
                    "producerRateList",
                    "AutoMQ",
                    "`rateSchedule`, as ramps. Times of day are refused.",
                    ForkRates::fromMinutes),
            new Row("producerRateTimeline", "Aiven", "`rateSchedule`, as ramps", ForkRates::fromTimeline),
            new Row("producerInitialRate", "Aiven", "The rate that `producerRateTimeline` starts from", edit -> {}),
            ignored("producerRateTimelineIntervalSeconds", "Aiven", "the engine decides how smooth a ramp is"),
            new Row(
                    "producerIncrementRate",
                    "DataStax",
                    "`rateSchedule`, as steps up to `producerRate`",
                    ForkRates::fromIncrements),
            new Row("producerIncrementSeconds", "DataStax", "The length of those steps", edit -> {}),
            new Row(
                    "producerStartRate",
                    "DataStax",
                    "The first of those steps, or `searchStartRate`",
                    ForkRates::startSearch),
            new Row("producerPermits", "DataStax", "`maxInFlight`, with a warning", edit -> {
                edit.warn("read as maxInFlight, which limits each producer, and not each thread of producers");
                edit.rename("maxInFlight", edit.value());
            }),
            ignored(
                    "acceptableBacklog",
                    "DataStax",
                    "backlogDrainRatio ends a drain, and a search needs a flat backlog"),
            ignored("ensureTopicsAreReady", "DataStax", "a run always waits for its topics"),
            ignored("randomTopicNames", "AutoMQ", "new topics always get names of their own"),
            ignored("createDestinations", "Others", "existingTopics says which topics are not created"),
            ignored("nameFormat", "OMB's generator", "runs are named by their swept values"),
            lacking(
                    "warmupProducerRateSeparationMinutes",
                    "Vanlightly",
                    edit -> edit.number() > 0,
                    "there is one warm-up, at one rate"),
            lacking(
                    "producerPauseBeforeDrain",
                    "DataStax",
                    edit -> edit.number() > 0,
                    "the drain starts as soon as the backlog is built"),
            lacking(
                    "messageRateReceivedForSubscription",
                    "DataStax",
                    edit -> edit.number() != 100,
                    "Kafka's subscriptions cannot filter, so each gets 100%"),
            lacking("queueName", "Others", edit -> true, "Kafka has no JMS queues; name topics in existingTopics"),
            lacking("schemaFile", "Pravega", edit -> true, "payloads are sent as they are, with no schema"),
            lacking("rowTypeString", "Fluss", edit -> true, "payloads are sent as they are, with no row type"),
            lacking(
                    "producerPauseMinutes",
                    "Fluss",
                    edit -> edit.number() > 0,
                    "pause producers with rateSchedule or drainProducerRate"),
            lacking(
                    "resumeProducers",
                    "Fluss",
                    edit -> !edit.isOn(),
                    "pause producers with rateSchedule or drainProducerRate"));

    /** For the Kafka driver only, since another driver may have keys of these names. */
    public static final List<Row> DRIVER = List.of(
            new Row("useTransactions", "DataStax", "`requestsPerTransaction`, from `batchSize`", edit -> {
                if (edit.isOn()) {
                    edit.rename("requestsPerTransaction", edit.scalar(edit.numberOf("batchSize", 1)));
                    edit.remove("batchSize");
                }
            }),
            lacking(
                    "maxConcurrentTransactions",
                    "DataStax",
                    edit -> edit.number() > 1,
                    "a producer has one transaction at a time; raise producersPerTopic"),
            lacking(
                    "batchSize",
                    "DataStax",
                    edit -> edit.number() > 1,
                    "without transactions each send is one record; batch with linger.ms"),
            lacking(
                    "sync",
                    "DataStax",
                    ForkEdit::isOn,
                    "offset commits never block; offsetCommitLingerMs=-1 in consumerConfig commits after every poll"),
            lacking("skipCreateTopic", "Aklivity", ForkEdit::isOn, "name the topics in the workload's existingTopics"),
            ignored("identifier", "Event Hubs", "use --label"),
            ignored("protocol", "Event Hubs", "use --label"),
            ignored("product", "Event Hubs", "use --label"),
            ignored("sku", "Event Hubs", "use --label"),
            ignored("namespaceMetadata", "Event Hubs", "use --label"));

    /** Each stands for the Kafka driver. The names follow OMB's package of drivers. */
    public static final List<Row> CLASSES = List.of(
            new Row("redpanda.RedpandaBenchmarkDriver", "Redpanda", "Commits offsets every 5 s", Forks::commitSeldom),
            new Row(
                    "redpanda.swarm.RedpandaBenchmarkDriver",
                    "Redpanda",
                    "The same, with a warning: workers share the groups",
                    edit -> {
                        edit.warn(
                                "the swarm driver gives each worker a group of its own; here subscriptionsPerTopic sets the groups");
                        commitSeldom(edit);
                    }),
            new Row(
                    "redpanda.tx.RedpandaBenchmarkDriver",
                    "Redpanda",
                    "The same, and needs `requestsPerTransaction`",
                    edit -> {
                        if (edit.numberOf("requestsPerTransaction", 0) < 1) {
                            throw new IllegalArgumentException("this class needs requestsPerTransaction: 1 or more");
                        }
                        commitSeldom(edit);
                    }),
            new Row("gateway.KafkaBenchmarkDriver", "Conduktor", "Nothing more", edit -> {}));

    private Forks() {}

    public static boolean isWorkloadKey(String name) {
        return WORKLOAD.stream().anyMatch(row -> row.name().equalsIgnoreCase(name));
    }

    public static Node.Mapping workload(Node.Mapping written, Problems problems) {
        return translate(WORKLOAD, written, problems);
    }

    /** With the Kafka driver in place of a fork's class, and nothing else changed. */
    public static Node.Mapping driverClass(Node.Mapping written) {
        return classOf(written).isEmpty()
                ? written
                : written.with("driverClass", Node.Scalar.of(KAFKA, written.placeOf("driverClass")));
    }

    public static Node.Mapping driver(Node.Mapping written, Problems problems) {
        Node.Mapping file = driverClass(written);
        Optional<Row> fork = classOf(written);
        if (fork.isPresent()) {
            file = apply(fork.get(), "driverClass", file.find("driverClass").orElseThrow(), file, problems);
        }
        return hasClass(file, KAFKA) ? translate(DRIVER, file, problems) : file;
    }

    /** As unknown keys these would only warn, and the run would not be the one that the file describes. */
    public static void refuseUnsupported(Node.Mapping file, KeyTable driverKeys, Problems problems) {
        Stream.of("requestsPerTransaction", "topicPrefix")
                .filter(key -> file.has(key) && driverKeys.find(key).isEmpty())
                .forEach(key -> problems.error(file.placeOf(key), key + " is not supported by this driver"));
    }

    private static Optional<Row> classOf(Node.Mapping file) {
        return CLASSES.stream()
                .filter(row -> hasClass(file, PACKAGE + row.name()))
                .findFirst();
    }

    private static boolean hasClass(Node.Mapping file, String name) {
        return file.find("driverClass").map(Node::plain).filter(name::equals).isPresent();
    }

    private static Node.Mapping translate(List<Row> rows, Node.Mapping written, Problems problems) {
        Node.Mapping file = written;
        for (Row row : rows) {
            Optional<Node> value = file.find(row.name());
            file = file.without(row.name());
            if (value.isPresent()) {
                file = apply(row, row.name(), value.get(), file, problems);
            }
        }
        return file;
    }

    private static Node.Mapping apply(Row row, String key, Node value, Node.Mapping file, Problems problems) {
        ForkEdit edit = new ForkEdit(key, value, file, problems);
        try {
            row.effect().accept(edit);
        } catch (IllegalArgumentException e) {
            problems.error(value.place(), key + ": " + e.getMessage());
        }
        return edit.file();
    }

    private static Row ignored(String name, String forks, String reason) {
        return new Row(name, forks, "Ignored, with a warning: " + reason, edit -> edit.ignore(reason));
    }

    private static Row lacking(String name, String forks, Predicate<ForkEdit> inUse, String reason) {
        return new Row(name, forks, "Refused when in use: " + reason, edit -> {
            if (inUse.test(edit)) {
                edit.refuse(reason);
            }
        });
    }

    private static Row interval(String name, String forks) {
        return new Row(
                name,
                forks,
                "`sampleInterval`",
                edit -> edit.rename(
                        "sampleInterval", edit.scalar(edit.scalar(edit.number()).text() + "ms")));
    }

    private static Row topics(String name, String forks, String ours) {
        return new Row(name, forks, "`" + ours + "`", edit -> {
            if (!(edit.value() instanceof Node.Sequence list && list.items().isEmpty())) {
                edit.rename(ours, edit.value().withTexts(names -> names.replace(';', ',')));
            }
        });
    }

    private static Row perTopic(String name, String ours) {
        return new Row(name, "AutoMQ", "`" + ours + "`, if all topics are alike; otherwise refused", edit -> {
            List<Node> counts = ForkEdit.items(edit.value());
            if (counts.stream().map(ForkEdit::number).distinct().count() == 1) {
                edit.overrule(ours, counts.get(0));
            } else {
                edit.refuse("all topics of a run are alike; write one " + ours);
            }
        });
    }

    /** Without a backlog the forks never look at the key. */
    private static void pauseInDrain(ForkEdit edit, boolean paused) {
        if (paused
                && (edit.numberOf("consumerBacklogSizeGB", 0) > 0 || edit.file().has("consumerBacklogSize"))) {
            edit.rename("drainProducerRate", edit.scalar(0));
        }
    }

    private static void commitSeldom(ForkEdit edit) {
        Node.PropertyBlock block =
                Node.PropertyBlock.of(edit.file().find("consumerConfig").orElse(edit.scalar("")));
        boolean misread = edit.file().find("consumerConfig").orElse(block) instanceof Node.Scalar text
                && text.style() == Node.Style.JOINED;
        if (!misread && block.lines().stream().noneMatch(line -> line.name().equals("offsetCommitLingerMs"))) {
            edit.put(
                    "consumerConfig",
                    block.with(new Node.PropertyBlock.Line("offsetCommitLingerMs", "5000", block.place())));
        }
    }
}
