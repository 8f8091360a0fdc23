package io.openmessaging.benchmark.cost;

import com.beust.jcommander.JCommander;
import com.beust.jcommander.Parameter;
import com.beust.jcommander.ParameterException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;

/** Plays the cases within a budget of time, and saves each as it goes. Exits 3 unless every target is met. */
@SuppressWarnings("FieldCanBeFinal") // The parser sets them.
public final class ClientCost {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final long SECOND = 1_000_000_000;
    private static final long ROOM_BYTES = 6L << 30;
    /** Of a case's time, with its processes' start. */
    private static final double WARM_UP_SHARE = 0.33;
    /** A case ends early at this margin, and leaves its time to the others. */
    private static final double NARROW = 0.03;

    private static final int FEWEST_ROUNDS_TO_END_EARLY = 15;
    /** Over this margin, a case may borrow from those that follow. */
    private static final double WIDE = 0.09;

    private static final double MOST_BORROWED = 0.4;
    /** A case with a failure is played once more, if that leaves each case this much of its time. */
    private static final double LEAST_AFTER_REPLAY = 0.7;

    @Parameter(names = "--cases", description = "Only these cases")
    private List<String> cases = CostCase.ALL.stream().map(CostCase::name).toList();

    @Parameter(names = "--tools", description = "Only these tools")
    private List<String> tools = Stream.of(Tool.values()).map(Tool::toString).toList();

    @Parameter(names = "--seconds", description = "The time for each case, on average")
    private int seconds = 88;

    @Parameter(
            names = "--results",
            description = "A folder. The cases that it holds stay, unless they are played again")
    private String results = "results/client-cost-" + Instant.now().getEpochSecond();

    @Parameter(names = "--data", description = "Where the broker writes, with 6 GiB of room")
    private String data = "/dev/shm";

    @Parameter(names = "--help", help = true, description = "Show this text")
    private boolean help;

    private ClientCost() {}

    public static void main(String[] arguments) throws InterruptedException {
        ClientCost command = new ClientCost();
        JCommander parser = JCommander.newBuilder()
                .programName("benchmarks/client-cost.sh")
                .addObject(command)
                .build();
        try {
            parser.parse(arguments);
            if (command.help) {
                parser.usage();
                return;
            }
            command.validate();
            System.exit(command.compare() ? 0 : 3);
        } catch (ParameterException | BenchmarkException | IOException e) {
            System.err.println("error: " + BenchmarkException.describe(e));
            System.exit(e instanceof ParameterException ? 2 : 1);
        }
    }

    private void validate() {
        ClientCost all = new ClientCost();
        requireAmong("--cases", cases, all.cases);
        requireAmong("--tools", tools, all.tools);
        if (seconds < 1) {
            throw new ParameterException("--seconds must be 1 or more");
        }
        if (!Files.isWritable(Path.of(data)) || Path.of(data).toFile().getUsableSpace() < ROOM_BYTES) {
            throw new ParameterException(
                    "--data: " + data + " is not a folder with 6 GiB for you to write; name another");
        }
    }

    private static void requireAmong(String flag, List<String> given, List<String> known) {
        if (!known.containsAll(given)) {
            throw new ParameterException(flag + " takes any of " + String.join(",", known));
        }
    }

    private boolean compare() throws IOException, InterruptedException {
        Path out = Files.createDirectories(Path.of(results).toAbsolutePath());
        List<CostCase> chosen = CostCase.ALL.stream()
                .filter(load -> cases.contains(load.name()))
                .toList();
        long end = System.nanoTime() + seconds * SECOND * chosen.size();
        Broker broker = new Broker(Path.of(data), out.resolve("broker.log"));
        try {
            for (int done = 0; done < chosen.size(); done++) {
                CaseResult result = CaseResult.empty();
                for (int tries = 1; ; tries++) {
                    if (!broker.answers()) {
                        broker.close();
                        broker = new Broker(Path.of(data), out.resolve("broker.log"));
                    }
                    int left = chosen.size() - done;
                    play(chosen.get(done), broker, out, (end - System.nanoTime()) / left, end, result);
                    Files.writeString(out.resolve("tables.md"), tables(out).markdown());
                    if (result.failures().isEmpty()
                            || tries == 2
                            || end - System.nanoTime() < LEAST_AFTER_REPLAY * seconds * SECOND * left) {
                        break;
                    }
                    result = result.forAnotherTry();
                }
            }
        } finally {
            broker.close();
        }
        System.out.print(tables(out).markdown());
        System.err.println("Saved in " + out);
        return tables(out).allMet();
    }

    private void play(CostCase load, Broker broker, Path out, long shareNanos, long endOfAll, CaseResult result)
            throws IOException, InterruptedException {
        long start = System.nanoTime();
        long end = start + shareNanos;
        long latestEnd = Math.min(endOfAll, end + (long) (MOST_BORROWED * shareNanos));
        try (CaseRun run = new CaseRun(load, broker, Path.of(System.getProperty("brokerlab.home")), out, result)) {
            run.start(Stream.of(Tool.values())
                    .filter(tool -> tools.contains(tool.toString()) && tool.plays(load))
                    .toList());
            run.warmUpUntil(start + (long) (WARM_UP_SHARE * seconds * SECOND));
            while (run.hasTools() && needsMore(run.rounds(), result.widestMargin(), end, latestEnd)) {
                run.playRound();
                JSON.writeValue(fileOf(load, out).toFile(), result);
            }
        } catch (IOException | ExecutionException | RuntimeException e) {
            result.failures().add("the broker or the feeder: " + BenchmarkException.describe(e));
        }
        JSON.writeValue(fileOf(load, out).toFile(), result);
        CostTarget target = CostTarget.ofWire(load);
        System.err.printf(
                "%s: %s in %d s%n", load.name(), target.verdict(result), (System.nanoTime() - start) / SECOND);
        result.failures().forEach(cause -> System.err.println("  FAILED " + cause));
    }

    private static boolean needsMore(int rounds, double margin, long end, long latestEnd) {
        return rounds < CostRatio.FEWEST_ROUNDS
                || ((margin > NARROW || rounds < FEWEST_ROUNDS_TO_END_EARLY)
                        && System.nanoTime() < (margin > WIDE ? latestEnd : end));
    }

    private static CostTables tables(Path out) throws IOException {
        Map<CostCase, CaseResult> saved = new HashMap<>();
        for (CostCase load : CostCase.ALL) {
            if (Files.exists(fileOf(load, out))) {
                saved.put(load, JSON.readValue(fileOf(load, out).toFile(), CaseResult.class));
            }
        }
        return new CostTables(saved);
    }

    private static Path fileOf(CostCase load, Path out) {
        return out.resolve(load.name() + ".json");
    }
}
