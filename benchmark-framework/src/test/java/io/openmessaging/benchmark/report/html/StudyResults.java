package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.config.Aim;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.value.Price;
import io.openmessaging.benchmark.result.Bottleneck;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.cost.Cost;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.study.Layer;
import io.openmessaging.benchmark.study.Runs;
import io.openmessaging.benchmark.study.Study;
import io.openmessaging.benchmark.study.StudyFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Made-up runs of the shipped studies, each with the aim that its file gives it under {@code --quick}. */
final class StudyResults {
    private static final Path HOME = Path.of(System.getProperty("brokerlab.home"));
    private static final double[] CLOSE = {0.99, 1, 1.01};

    private StudyResults() {}

    private static List<Aim> aims(String study) {
        return StudyFile.read(InputFile.locate("studies/" + study + ".yaml", HOME), List.of(), true, new Problems())
                .parts(Layer.EMPTY, List.of())
                .stream()
                .map(Study.Part::aim)
                .toList();
    }

    /** A run for each factor, with the figures multiplied by it. */
    private static List<RunResult> runs(Runs side, Map<String, Double> figures, double... factors) {
        List<RunResult> runs = new ArrayList<>();
        for (double factor : factors) {
            figures.forEach((name, value) -> side.figure(name, value * factor));
            runs.add(side.run(runs.size() + 1));
        }
        return runs;
    }

    @SafeVarargs
    private static List<RunResult> all(List<RunResult>... sides) {
        return Stream.of(sides).flatMap(List::stream).toList();
    }

    static List<RunResult> quickstart(Check... checks) {
        List<RunResult> runs = new ArrayList<>();
        for (String driver : List.of("kafka-throughput", "kafka-sync")) {
            Runs side =
                    Runs.of(driver).aim(aims("quickstart").get(0)).embedded().figure("publish.rate", 500);
            Stream.of(checks).forEach(side::check);
            runs.addAll(runs(side, Map.of("endToEnd.p50Ms", runs.isEmpty() ? 0.6 : 1.5), CLOSE));
        }
        return runs;
    }

    /** Three sides that noise keeps together, and one that is slower and steadier. */
    static List<RunResult> flush() {
        return all(
                flushing("kafka-throughput", 400, 20, 0.97, 1, 1.03),
                flushing("kafka-flush-interval", 410, 21, 1.03, 0.97, 1),
                flushing("kafka-flush-messages", 395, 19, 1, 1.03, 0.97),
                flushing("kafka-sync", 200, 5, 0.97, 1.01, 1.02));
    }

    private static List<RunResult> flushing(String driver, double mibps, double variation, double... factors) {
        Runs side = Runs.of(driver).aim(aims("flush").get(0)).embedded().closedLoop();
        return runs(side, Map.of("total.MiBps", mibps, "total.variationPercent", variation), factors);
    }

    /** The first three parts flatten, the fourth still grows, and the last has two points. */
    static List<RunResult> scaling(double... factors) {
        List<List<Double>> curves = List.of(
                List.of(100.0, 200.0, 202.0),
                List.of(300.0, 301.0, 299.0),
                List.of(300.0, 400.0, 250.0),
                List.of(100.0, 200.0, 300.0),
                List.of(100.0, 150.0));
        List<String> keys =
                List.of("brokers", "producersPerTopic", "brokers", "consumerPerSubscription", "subscriptionsPerTopic");
        Phase full = Phase.of(PhaseKind.MEASURE, 0, 3, null, Map.of())
                .with(new Bottleneck(List.of(Bottleneck.Limit.NETWORK), "limited by b's network", List.of()));
        List<Aim> aims = aims("scaling");
        List<RunResult> runs = new ArrayList<>();
        for (int part = 0; part < aims.size(); part++) {
            Aim aim = aims.get(part);
            for (int point = 0; point < curves.get(part).size(); point++) {
                Runs side = Runs.of("Kafka").aim(aim).embedded().phases(full).swept(keys.get(part), "" + (point + 1));
                runs.addAll(runs(side, Map.of(aim.metric(), curves.get(part).get(point)), factors));
            }
        }
        return runs;
    }

    /** A run of each part on a stand-in store, whose cold read has this speed. */
    static List<RunResult> tiered(double coldMiBps, Check... ofEach) {
        List<RunResult> runs = new ArrayList<>();
        for (Aim aim : aims("tiered")) {
            Runs run = Runs.of("tiered")
                    .aim(aim)
                    .embedded()
                    .fact(Probe.STAND_IN, "S3Proxy on this machine for the object store");
            Stream.of(ofEach).forEach(run::check);
            if (aim.metric().isEmpty()) {
                run.workload("operation", "store-check")
                        .figure("completed.rate", 1)
                        .check(Check.pass("ranges", "as asked"));
            } else if (aim.part().equals("cold-read")) {
                run.closedLoop().figure(aim.metric(), coldMiBps).workload("objectives", List.of("drain.MiBps > 4"));
            } else {
                run.figure(aim.metric(), 25);
            }
            runs.add(run.run(1));
        }
        return runs;
    }

    static List<RunResult> smc(boolean fellBack) {
        Aim aim = aims("smc").get(0);
        Runs tcp = Runs.of("tcp").aim(aim).driver("transport", "tcp").driver("harmlessKeys", "transport");
        Runs smc = fellBack ? Runs.of("smc (ran as TCP)").label(Probe.RAN_AS, "TCP") : Runs.of("smc");
        return all(
                runs(tcp, Map.of(aim.metric(), 10.0, aim.figures().get(0), 4000.0), CLOSE),
                runs(smc.aim(aim), Map.of(aim.metric(), 6.0, aim.figures().get(0), 3000.0), 1, 1.01, 0.99));
    }

    /** Machines of one speed. A price of 0 stands for none. */
    static List<RunResult> pricePerformance(double... prices) {
        List<RunResult> runs = new ArrayList<>();
        for (int machine = 0; machine < prices.length; machine++) {
            Optional<Price> price =
                    Optional.of(new Price(prices[machine], "EUR", "made up")).filter(given -> given.perHour() > 0);
            for (Aim aim : aims("price-performance")) {
                Runs side = Runs.of("Kafka")
                        .aim(aim)
                        .study("on " + machine)
                        .label("instance", "m" + machine)
                        .closedLoop();
                runs(side, Map.of("publish.rate", 50_000.0, "publish.MiBps", 390.0), CLOSE)
                        .forEach(run -> runs.add(Cost.at(price, run)));
            }
        }
        return runs;
    }
}
