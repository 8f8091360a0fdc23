package io.openmessaging.benchmark.cost;

import com.beust.jcommander.JCommander;
import com.beust.jcommander.Parameter;
import com.beust.jcommander.ParameterException;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Runs every tool on every load, a round at a time, and prints the tables. */
public final class ClientCost {
    @Parameter(names = "--rounds", description = "Runs of each tool on each load; a verdict on a ratio needs 5")
    private int rounds = 5;

    @Parameter(names = "--warmup", description = "Seconds that a JVM runs before it is measured")
    private int warmupSeconds = 15;

    @Parameter(names = "--duration", description = "Seconds that are measured")
    private int seconds = 4;

    @Parameter(names = "--loads", description = "Only these loads")
    private List<String> loads = names(CostLoad.all());

    @Parameter(names = "--tools", description = "Only these tools")
    private List<String> tools = names(List.of(Tool.values()));

    @Parameter(names = "--data", description = "Where the broker writes, with 12 GiB of room")
    private String data = "/dev/shm";

    @Parameter(names = "--help", help = true, description = "Show this text")
    private boolean help;

    private ClientCost() {}

    public static void main(String[] arguments) throws Exception {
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
        } catch (ParameterException | BenchmarkException e) {
            System.err.println("error: " + e.getMessage());
            System.exit(e instanceof ParameterException ? 2 : 1);
        }
    }

    private void validate() {
        requireAmong("--loads", loads, names(CostLoad.all()));
        requireAmong("--tools", tools, names(List.of(Tool.values())));
        if (Math.min(rounds, Math.min(warmupSeconds, seconds)) < 1) {
            throw new ParameterException("--rounds, --warmup and --duration must each be 1 or more");
        }
        if (chosenLoads().isEmpty()) {
            throw new ParameterException("none of those tools runs any of those loads; choose others");
        }
        if (!Files.isDirectory(Path.of(data)) || !Files.isWritable(Path.of(data))) {
            throw new ParameterException("--data: " + data + " is not a folder that you can write to; name another");
        }
    }

    private static void requireAmong(String flag, List<String> given, List<String> known) {
        given.stream().filter(name -> !known.contains(name)).findFirst().ifPresent(name -> {
            throw new ParameterException(flag + ": '" + name + "' is unknown; choose from " + String.join(",", known));
        });
    }

    /** Returns whether every target was met. */
    private boolean compare() throws Exception {
        Path home = Path.of(System.getProperty("brokerlab.home"));
        Path out = Files.createTempDirectory(Files.createDirectories(home.resolve("results")), "client-cost-");
        System.err.println("Logs and results are in " + out);
        CostFindings findings = new CostFindings();
        try (Broker broker = new Broker(Path.of(data), out);
                PrintStream csv = new PrintStream(out.resolve("runs.csv").toFile(), StandardCharsets.UTF_8)) {
            Bench bench = new Bench(broker, home, out, Duration.ofSeconds(warmupSeconds), Duration.ofSeconds(seconds));
            List<PrintStream> rows = List.of(csv, System.err);
            rows.forEach(to -> to.println("load,round,tool,cpuNs,compilerNs,perSecond,peakMiB,reportedOverActual"));
            for (CostLoad load : chosenLoads()) {
                runRounds(bench, load, findings, rows);
                // After each load, so that Ctrl-C keeps the tables so far.
                Files.writeString(out.resolve("findings.md"), findings.markdown());
            }
        }
        System.out.print(findings.markdown());
        return !findings.verdicts().isEmpty() && findings.verdicts().stream().allMatch(CostFindings.Verdict::met);
    }

    /** Every other round runs backwards, so that drift favours no tool. */
    private void runRounds(Bench bench, CostLoad load, CostFindings findings, List<PrintStream> rows) throws Exception {
        List<Tool> order = new ArrayList<>(chosenTools(load));
        if (load.kind() == CostLoad.Kind.CONSUME && !order.stream().allMatch(Tool::isBrokerlab)) {
            PeerRun.fillCorpus(bench, load);
        }
        for (int round = 1; round <= rounds; round++, Collections.reverse(order)) {
            for (Tool tool : order) {
                String name = load + "-" + round + "-" + tool;
                Measurement run = tool.isBrokerlab()
                        ? new BrokerlabRun(bench, tool, load, name).measure()
                        : new PeerRun(bench, tool, load, name).measure();
                bench.broker().deleteTopicsBut(Set.of(PeerRun.CORPUS));
                findings.add(load, tool, run);
                String row = load + "," + round + "," + tool + "," + run.csv();
                rows.forEach(to -> to.println(row));
            }
        }
        bench.broker().deleteTopicsBut(Set.of());
    }

    private List<CostLoad> chosenLoads() {
        return CostLoad.all().stream()
                .filter(load ->
                        loads.contains(load.toString()) && !chosenTools(load).isEmpty())
                .toList();
    }

    private List<Tool> chosenTools(CostLoad load) {
        return load.tools().stream()
                .filter(tool -> tools.contains(tool.toString()))
                .toList();
    }

    private static List<String> names(List<?> things) {
        return new ArrayList<>(things.stream().map(Object::toString).toList());
    }
}
