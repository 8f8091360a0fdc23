package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.Goal;
import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.input.Sweep;
import io.openmessaging.benchmark.config.workload.WorkloadFile;
import io.openmessaging.benchmark.text.Quantities;
import io.openmessaging.benchmark.text.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Works out the {@link Goal} of one workload's sweep. Throws a {@link BadInputException} for one that it cannot have. */
final class GoalReader {
    private static final String IN_CASE = " in ";

    private final Layer layer;
    private final List<String> cases;
    private final List<Point> points;
    private final List<Goal.Criterion> keys = new ArrayList<>();
    private final List<List<Double>> amounts = new ArrayList<>();
    private final List<Goal.Criterion> figures = new ArrayList<>();

    private GoalReader(Layer layer, List<Point> inEveryCase) {
        this.layer = layer;
        this.cases = layer.choosing().cases().isEmpty()
                ? List.of("")
                : List.copyOf(layer.choosing().cases().keySet());
        this.points = inEveryCase.stream()
                .filter(point -> point.inCase().equals(cases.get(0)))
                .toList();
    }

    /** The cases of a point follow each other. {@code system} gives a point's label. */
    static Goal read(SweepGrid grid, List<Point> inEveryCase, Function<Point, String> system) {
        return new GoalReader(grid.layer(), inEveryCase).goal(grid.repeats(), system);
    }

    private Goal goal(int repeats, Function<Point, String> system) {
        layer.choosing().minimize().forEach(name -> add(name, false));
        layer.choosing().maximize().forEach(name -> add(name, true));
        List<Goal.Candidate> candidates = new ArrayList<>();
        for (Point point : points) {
            Map<String, String> values = new LinkedHashMap<>(point.swept());
            if (!point.inCase().isEmpty()) {
                values.remove(Goal.CASE);
            }
            int index = candidates.size();
            candidates.add(new Goal.Candidate(
                    system.apply(point),
                    values,
                    amounts.stream().map(ofKey -> ofKey.get(index)).toList(),
                    flags(point, values)));
        }
        List<Goal.Figure> frontier =
                layer.choosing().frontier().stream().map(this::figure).toList();
        if (frontier.size() == 1) {
            throw refusal(layer.choosing().frontier().get(0), "a frontier needs two figures or more");
        }
        return new Goal(List.copyOf(keys), List.copyOf(figures), List.copyOf(candidates), 0, cases, repeats, frontier);
    }

    private void add(Choosing.Name name, boolean highest) {
        Optional<String> swept = named(name, layer.sweeps().stream().map(Sweep::key));
        if (swept.isPresent()) {
            keys.add(new Goal.Criterion(swept.get(), "", highest));
            amounts.add(amountsOf(swept.get(), name));
        } else if (named(name, layer.set().stream().map(Assignment::key)).isEmpty()) {
            // A key that is set, as when the chosen settings are run again, is the same at every point.
            if (!figures.isEmpty()) {
                throw refusal(
                        name,
                        "this is no swept key, and " + figures.get(0).name()
                                + " is none either; choose by one figure, and bound others with objectives");
            }
            refuseUnsweptKey(name);
            Goal.Figure figure = figure(name);
            figures.add(new Goal.Criterion(figure.name(), figure.inCase(), highest));
        }
    }

    /** In full, or by its end, as {@code linger.ms} names {@code driver.producerConfig.linger.ms}. */
    private static Optional<String> named(Choosing.Name name, Stream<String> keys) {
        List<String> found = keys.filter(key -> key.equalsIgnoreCase(name.text()) || key.endsWith("." + name.text()))
                .distinct()
                .toList();
        return found.stream()
                .filter(key -> found.size() == 1 || key.equalsIgnoreCase(name.text()))
                .findFirst();
    }

    private void refuseUnsweptKey(Choosing.Name name) {
        List<String> swept = layer.sweeps().stream().map(Sweep::key).toList();
        Spelling.nearMiss(name.text(), swept).ifPresent(meant -> {
            throw refusal(name, "this is no swept key; did you mean " + meant + "?");
        });
        if (WorkloadFile.isKey(name.text()) || name.text().startsWith("driver.")) {
            throw refusal(name, "this key is not swept; add --sweep " + name.text() + "=A,B,C");
        }
    }

    private List<Double> amountsOf(String key, Choosing.Name name) {
        return Quantities.amounts(points.stream()
                        .map(point -> point.swept().getOrDefault(key, ""))
                        .toList())
                .orElseThrow(() ->
                        refusal(name, "its values are not all numbers, sizes or times; choose by a figure instead"));
    }

    private Goal.Figure figure(Choosing.Name name) {
        String[] parts = name.text().split(IN_CASE, 2);
        String inCase = parts.length == 1 ? cases.get(0) : parts[1].strip();
        if (!cases.contains(inCase)) {
            throw refusal(
                    name, cases.contains("") ? "there are no cases" : "the cases are " + String.join("; ", cases));
        }
        return new Goal.Figure(parts[0].strip(), inCase);
    }

    /** A variant goes by its name, since its keys may be secret. */
    private List<String> flags(Point point, Map<String, String> values) {
        List<String> flags = new ArrayList<>();
        if (layer.drivers().size() > 1) {
            flags.addAll(List.of("--drivers", point.driverFile().name()));
        }
        if (layer.variants().size() > 1) {
            flags.addAll(List.of("--variant", point.variant()));
        }
        values.forEach((key, value) -> flags.addAll(List.of("--set", key + "=" + value)));
        return List.copyOf(flags);
    }

    private static BadInputException refusal(Choosing.Name name, String cause) {
        return new BadInputException(name.place() + ": " + name.text() + ": " + cause);
    }
}
