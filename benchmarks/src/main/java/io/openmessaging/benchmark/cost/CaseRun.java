package io.openmessaging.benchmark.cost;

import io.openmessaging.benchmark.cost.CostCase.Direction;
import io.openmessaging.benchmark.cost.CostCase.Trait;
import io.openmessaging.benchmark.load.payload.MessageKeys;
import io.openmessaging.benchmark.load.payload.Payloads;
import io.openmessaging.benchmark.peers.ClientJob;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * One case: a process for each tool, which lasts through it, and rounds in which each has a turn while the others are
 * frozen. Consumers all read one topic, to which a wire producer adds before each round. A tool that fails is dropped.
 */
final class CaseRun implements AutoCloseable {
    /** Reading a topic's files takes a while, so only the first rounds do. */
    private static final int ROUNDS_WITH_BATCHES = 3;

    private static final int ROUNDS_TO_WARM_NATIVE_CODE = 4;

    private final CostCase load;
    private final Broker broker;
    private final Path home;
    private final Path logs;
    private final CaseResult result;
    private final long originNanos = System.nanoTime();
    private final Map<Tool, ToolProcess> running = new EnumMap<>(Tool.class);
    private final Map<Tool, Long> handled = new EnumMap<>(Tool.class);
    private final Set<String> topics = new HashSet<>();
    private @Nullable ToolProcess feeder;
    private int rounds;

    CaseRun(CostCase load, Broker broker, Path home, Path logs, CaseResult result) {
        this.load = load;
        this.broker = broker;
        this.home = home;
        this.logs = logs;
        this.result = result;
    }

    void start(List<Tool> tools) throws IOException, ExecutionException, InterruptedException {
        writeContent();
        for (Tool tool : tools) {
            if (topics.add(topic(tool))) {
                broker.create(topic(tool), load.direction() != Direction.PRODUCE);
            }
        }
        if (load.direction() == Direction.CONSUME) {
            feeder = launch(Tool.WIRE, job(Tool.WIRE, true, false, false), "feeder");
        }
        for (Tool tool : tools) {
            ClientJob job = job(tool, feeder == null, load.direction() != Direction.PRODUCE, load.has(Trait.TLS));
            attempt(tool, () -> running.put(tool, launch(tool, job, tool.toString())));
        }
        each(tools, (tool, process) -> result.versions().put(tool, process.answer()));
        if (feeder != null) {
            feeder.answer();
        }
    }

    private ToolProcess launch(Tool tool, ClientJob job, String name) throws IOException {
        return new ToolProcess(tool.command(home), job, logs.resolve(load.name() + "-" + name + ".log"));
    }

    /** The peers get the engine's own payloads and keys. Under a codec, enough that no batch has one twice. */
    private void writeContent() throws IOException {
        ClientJob job = job(Tool.WIRE, true, false, false);
        List<byte[]> distinct = new Payloads(job.traffic()).forBatches();
        try (OutputStream file = Files.newOutputStream(Path.of(job.payloads()))) {
            for (byte[] payload : load.has(Trait.LZ4) ? distinct : distinct.subList(0, ClientJob.POOL_SIZE)) {
                file.write(payload);
            }
        }
        Files.write(broker.file("keys"), new MessageKeys(job.traffic()).all());
    }

    private ClientJob job(Tool tool, boolean sends, boolean reads, boolean tls) {
        return new ClientJob(
                sends,
                reads,
                broker.address(tls),
                topic(tool),
                load.size(),
                load.batchBytes(),
                load.lingerMillis(),
                load.has(Trait.LZ4) ? "lz4" : "none",
                load.rate(),
                broker.file("payloads").toString(),
                load.has(Trait.KEYS) ? broker.file("keys").toString() : "",
                tls ? broker.authority().toString() : "",
                originNanos);
    }

    /** A case that is played again has new topics, since the old may still be on their way out. */
    private String topic(Tool tool) {
        return load.name() + "-" + Long.toHexString(originNanos)
                + (load.direction() == Direction.CONSUME ? "" : "-" + tool);
    }

    boolean hasTools() {
        return !running.isEmpty();
    }

    int rounds() {
        return rounds;
    }

    /** Unmeasured, and side by side, which keeps every compiler at work. Ends with all tools frozen. */
    void warmUpUntil(long deadlineNanos) throws IOException, ExecutionException, InterruptedException {
        List<Tool> tools = List.copyOf(running.keySet());
        int played = 0;
        do {
            long amount = nextAmount();
            each(tools, (tool, process) -> process.tell(amount));
            each(tools, (tool, process) -> handled.put(tool, Long.parseLong(process.answer())));
            emptyReadTopics();
            // Consumers must all keep up with the topic.
            if (++played >= ROUNDS_TO_WARM_NATIVE_CODE && feeder == null) {
                tools = tools.stream().filter(Tool::isJava).toList();
            }
        } while (System.nanoTime() < deadlineNanos && tools.stream().anyMatch(running::containsKey));
        each(List.copyOf(running.keySet()), (tool, process) -> process.freeze());
        if (played > 1 && hasTools()) {
            // A tool that is alone for the first time takes paths that it has yet to compile.
            playRound();
            result.turns().clear();
            result.batches().clear();
            rounds = 0;
        }
    }

    /** The order moves on by one each round, and runs backwards in every other cycle. */
    void playRound() throws IOException, ExecutionException, InterruptedException {
        long amount = nextAmount();
        List<Tool> order = new ArrayList<>(running.keySet());
        if (rounds / order.size() % 2 == 1) {
            Collections.reverse(order);
        }
        Collections.rotate(order, rounds);
        each(order, (tool, process) -> turn(tool, process, amount));
        if (rounds++ < ROUNDS_WITH_BATCHES) {
            each(
                    order,
                    (tool, process) -> result.batches()
                            .merge(
                                    tool,
                                    StoredBatches.in(broker.partitionFolders(topic(tool)), load.has(Trait.LZ4)),
                                    StoredBatches::plus));
        }
        emptyReadTopics();
    }

    /** How long to send, or for consumers the count to reach, once more has been written for them. */
    private long nextAmount() throws IOException, ExecutionException, InterruptedException {
        if (feeder == null) {
            return load.turnMillis();
        }
        feeder.thaw();
        feeder.tell(load.turnMillis());
        feeder.answer();
        feeder.freeze();
        return broker.count(topic(Tool.WIRE));
    }

    private void turn(Tool tool, ToolProcess process, long amount)
            throws IOException, ExecutionException, InterruptedException {
        ToolProcess.Cpu before = process.cpu();
        long start = System.nanoTime();
        process.thaw();
        process.tell(amount);
        long claimed = Long.parseLong(process.answer());
        process.freeze();
        long wallNanos = System.nanoTime() - start;
        long counted = broker.count(topic(tool));
        ToolProcess.Cpu after = process.cpu();
        if (claimed != counted) {
            throw new BenchmarkException("it handled " + claimed + " messages, but the broker has " + counted);
        }
        result.turns()
                .computeIfAbsent(tool, unused -> new ArrayList<>())
                .add(new CaseResult.Turn(
                        counted - handled.getOrDefault(tool, 0L),
                        after.workNanos() - before.workNanos(),
                        after.compilerNanos() - before.compilerNanos(),
                        wallNanos));
        handled.put(tool, counted);
    }

    private void emptyReadTopics() throws ExecutionException, InterruptedException {
        if (load.direction() != Direction.PRODUCE) {
            for (String topic : topics) {
                broker.empty(topic);
            }
        }
    }

    private void each(List<Tool> tools, Action action) throws InterruptedException {
        for (Tool tool : tools) {
            ToolProcess process = running.get(tool);
            if (process != null) {
                attempt(tool, () -> action.apply(tool, process));
            }
        }
    }

    private void attempt(Tool tool, Step step) throws InterruptedException {
        try {
            step.run();
        } catch (IOException | ExecutionException | RuntimeException e) {
            result.failures().add(tool + ": " + BenchmarkException.describe(e));
            result.turns().remove(tool);
            ToolProcess process = running.remove(tool);
            if (process != null) {
                process.close();
            }
            // Otherwise each of the others would wait out its limit too.
            if (!broker.answers()) {
                throw new BenchmarkException("the broker does not answer", e);
            }
        }
    }

    @Override
    public void close() {
        running.values().forEach(ToolProcess::close);
        if (feeder != null) {
            feeder.close();
        }
        broker.delete(topics);
    }

    private interface Step {
        void run() throws IOException, ExecutionException, InterruptedException;
    }

    private interface Action {
        void apply(Tool tool, ToolProcess process) throws IOException, ExecutionException, InterruptedException;
    }
}
