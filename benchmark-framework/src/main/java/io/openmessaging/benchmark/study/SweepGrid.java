package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.Goal;
import io.openmessaging.benchmark.config.MessagingKeys;
import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.RateScale;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.file.DriverFile;
import io.openmessaging.benchmark.config.file.StreamDrivers;
import io.openmessaging.benchmark.config.file.TargetSystem;
import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.input.Sweep;
import io.openmessaging.benchmark.config.secret.HarmlessKeys;
import io.openmessaging.benchmark.config.secret.Secrets;
import io.openmessaging.benchmark.config.value.Rate;
import io.openmessaging.benchmark.config.workload.WorkloadFile;
import io.openmessaging.benchmark.text.Quantities;
import io.openmessaging.benchmark.text.Spelling;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** One workload of a study, crossed with its sweeps, drivers and variants. */
final class SweepGrid {
    /** The fewest that give an interval. */
    private static final int REPEATS_TO_CHOOSE = 3;

    private final WorkloadFile workload;
    private final Layer layer;
    private final TargetSystem target;
    private final Function<InputFile, Optional<DriverFile>> drivers;
    private final Problems problems;
    private final boolean hasCommands;

    /** The layer holds the workload's own lists and formulas too. */
    SweepGrid(
            WorkloadFile workload,
            Layer layer,
            TargetSystem target,
            Function<InputFile, Optional<DriverFile>> drivers,
            Problems problems) {
        this.workload = workload;
        this.layer = layer;
        this.target = target;
        this.drivers = drivers;
        this.problems = problems;
        this.hasCommands = !layer.hooks().isEmpty() || CommandFaults.mayBeIn(layer);
    }

    Layer layer() {
        return layer;
    }

    int repeats() {
        return Objects.requireNonNullElse(layer.repeats(), layer.choosing().chooses() ? REPEATS_TO_CHOOSE : 1);
    }

    /** With those that only confirm a choice. */
    int rounds() {
        return layer.choosing().chooses() ? (int) Math.min(2L * repeats(), Integer.MAX_VALUE) : repeats();
    }

    /** A double, since the product of a few lists can pass any integer. */
    double runCount() {
        return layer.sweeps().stream()
                .mapToDouble(sweep -> sweep.values().size())
                .reduce(
                        (double) rounds() * layer.drivers().size() * variants().size() * cases().size(),
                        (a, b) -> a * b);
    }

    /** The first sweep changes slowest, and the systems that are compared at a point stand next to each other. */
    List<Point> points() {
        int earlierErrors = problems.errorCount();
        refuseContestedKeys();
        List<Point> points = new ArrayList<>();
        for (List<Assignment> swept : combinations()) {
            for (InputFile driver : layer.drivers()) {
                variants()
                        .keySet()
                        .forEach(variant -> cases().keySet().forEach(inCase -> {
                            try {
                                resolve(driver, variant, inCase, swept, List.of())
                                        .ifPresent(points::add);
                            } catch (BadInputException e) {
                                problems.add(e);
                            }
                        }));
            }
        }
        if (problems.errorCount() == earlierErrors) {
            layer.sweeps().forEach(sweep -> refuseIfIdle(sweep, points));
            points.forEach(this::refuseLateCommands);
        }
        return points;
    }

    private Map<String, List<Assignment>> variants() {
        return layer.variants().isEmpty() ? Map.of("", List.of()) : layer.variants();
    }

    private Map<String, List<Assignment>> cases() {
        return layer.choosing().cases().isEmpty()
                ? Map.of("", List.of())
                : layer.choosing().cases();
    }

    private List<List<Assignment>> combinations() {
        List<List<Assignment>> all = List.of(List.of());
        for (Sweep sweep : layer.sweeps()) {
            all = all.stream()
                    .flatMap(start -> sweep.values().stream()
                            .map(value -> Stream.concat(start.stream(), Stream.of(value))
                                    .toList()))
                    .toList();
        }
        return all;
    }

    /** The point with these keys over all others. Formulas do not see them, as they did not in the run that was steered. */
    Optional<Point> steered(Point point, List<Assignment> keys) {
        return resolve(point.driverFile(), point.variant(), point.inCase(), point.sweptAs(), keys);
    }

    private Optional<Point> resolve(
            InputFile driverFile, String variant, String inCase, List<Assignment> swept, List<Assignment> steered) {
        List<Assignment> changes = Stream.concat(
                        variants().getOrDefault(variant, List.of()).stream(),
                        cases().getOrDefault(inCase, List.of()).stream())
                .toList();
        List<Assignment> written =
                Stream.of(layer.set(), swept, changes).flatMap(List::stream).toList();
        FormulaValues bindings = new FormulaValues(written);
        List<Assignment> worked = written.stream().map(bindings::evaluate).toList();
        Map<String, String> sweptValues = new LinkedHashMap<>();
        swept.forEach(
                value -> sweptValues.put(value.key(), bindings.evaluate(value).value()));
        if (!inCase.isEmpty() && sweptValues.put(Goal.CASE, inCase) != null) {
            throw new BadInputException("a study with cases cannot sweep the name " + Goal.CASE + "; rename it");
        }
        Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (!inCase.isEmpty()) {
            values.put(Goal.CASE, inCase);
        }
        List<Assignment> forWorkload = new ArrayList<>();
        List<Assignment> forDriver = new ArrayList<>();
        for (Assignment assignment : worked) {
            String key = assignment.key();
            boolean declared = Layer.isAmong(layer.parameters(), key);
            boolean varies = sweptValues.containsKey(key)
                    || changes.stream().anyMatch(change -> change.key().equals(key));
            boolean parameter =
                    declared || (isFreeName(assignment) && (bindings.isUsed(key) || (varies && hasCommands)));
            if (parameter || varies) {
                values.put(key, assignment.value());
            }
            if (!parameter) {
                refuseMisspeltParameter(assignment);
                forWorkload.add(assignment);
            }
            // The driver also sees names that nobody declared, to refuse its own keys without their prefix.
            if (!declared) {
                forDriver.add(assignment);
            }
        }
        if (cases().getOrDefault(inCase, List.of()).stream().anyMatch(SweepGrid::isScale)) {
            compoundScale(forWorkload);
        }
        for (Assignment change : steered) {
            if (!WorkloadFile.resemblesKey(change.key())) {
                throw new BadInputException(change.place() + ": " + change.key() + " is no workload key; use --set");
            }
            forWorkload.add(change);
            sweptValues.keySet().removeIf(key -> WorkloadFile.replaces(change.key(), key));
        }
        Optional<Workload> load = workload.resolve(forWorkload, problems);

        Optional<Point> point = drivers.apply(driverFile)
                .flatMap(file ->
                        new StreamDrivers(file, target, problems).resolve(workload.driverOverrides(), forDriver, load))
                .flatMap(driver -> load.map(
                                keys -> CommandFaults.of(keys, workload.faultsFromOutside(forWorkload), layer.hooks()))
                        .map(apart -> new Point(
                                driverFile,
                                variant,
                                inCase,
                                sweptValues,
                                swept,
                                values,
                                driver,
                                apart.workload(),
                                apart.commands())));
        point.ifPresent(
                both -> workload.checkWith(both.driver(), target.embedded(), both.workload(), forWorkload, problems));
        point.ifPresent(both -> swept.forEach(value -> refuseIfHidden(value, both)));
        return point;
    }

    /** A case's scale multiplies the one that the run has without it: headroom is on top of the user's own growth. */
    private void compoundScale(List<Assignment> overrides) {
        Assignment ofCase = overrides.stream()
                .filter(SweepGrid::isScale)
                .reduce((first, last) -> last)
                .orElseThrow();
        overrides.remove(overrides.lastIndexOf(ofCase));
        double own = workload.resolve(overrides, new Problems())
                .map(load -> RateScale.of(load.keys()).factor())
                .orElse(1.0);
        overrides.add(Quantities.amounts(List.of(ofCase.value()))
                .filter(factor -> own != 1)
                .map(factor -> new Assignment(
                        ofCase.key(), String.format(Locale.ROOT, "%.6f", own * factor.get(0)), ofCase.place()))
                .orElse(ofCase));
    }

    private static boolean isScale(Assignment assignment) {
        return assignment.key().equalsIgnoreCase(MessagingKeys.SCALE.name());
    }

    /** Swept values name their runs. */
    private void refuseIfHidden(Assignment swept, Point point) {
        String value = point.swept().getOrDefault(swept.key(), "");
        if (swept.key().equalsIgnoreCase(CommandFaults.KEY) && !point.commands().isEmpty()) {
            problems.error(swept.place(), "swept values are shown, and commands are not; use variants");
        } else if (swept.isForDriver()
                && !Secrets.isAmount(value)
                && !new Secrets(point.driver()).masked(swept.path(), value).equals(value)) {
            problems.error(
                    swept.place(),
                    "swept values are shown, and " + swept.key()
                            + " is not known to be harmless; if it is, add --set driver." + HarmlessKeys.KEY.name()
                            + "=" + swept.path() + ", or else use variants");
        }
    }

    private static boolean isFreeName(Assignment assignment) {
        return !assignment.isForDriver() && !WorkloadFile.resemblesKey(assignment.key());
    }

    /** As an unknown workload key it would only warn, and the study would run with the old value. */
    private void refuseMisspeltParameter(Assignment assignment) {
        if (isFreeName(assignment) && !layer.parameters().isEmpty()) {
            problems.error(
                    assignment.place(),
                    assignment.key() + " is neither a workload key nor a parameter; "
                            + Spelling.nearMiss(assignment.key(), layer.parameters())
                                    .map(meant -> "did you mean " + meant + "?")
                                    .orElse("the parameters are "
                                            + String.join(", ", new TreeSet<>(layer.parameters()))));
        }
    }

    /** A variant's keys win, which would leave a sweep or a flag without effect. */
    private void refuseContestedKeys() {
        layer.variants().forEach((name, changes) -> {
            for (Assignment change : changes) {
                Stream.concat(
                                layer.sweeps().stream()
                                        .map(sweep -> sweep.values().get(0)),
                                layer.set().stream()
                                        .filter(set -> set.place().line() == 0
                                                && change.place().line() > 0))
                        .filter(other -> WorkloadFile.replaces(change.key(), other.key()))
                        .forEach(other -> problems.error(
                                other.place(),
                                "the variant " + name + " sets " + change.key() + " too, at " + change.place()
                                        + "; keep one"));
            }
        });
    }

    /** The report would put differences down to a key that nothing reads. */
    private void refuseIfIdle(Sweep sweep, List<Point> points) {
        long count = points.stream()
                .map(point -> List.of(point.driver(), point.workload().keys(), others(point, sweep)))
                .distinct()
                .count();
        boolean forCommands = hasCommands && isFreeName(sweep.values().get(0));
        if (sweep.values().size() > 1
                && !forCommands
                && count
                        == points.stream()
                                .map(point -> others(point, sweep))
                                .distinct()
                                .count()) {
            problems.error(
                    sweep.place(),
                    "every value of " + sweep.key() + " gives the same run; sweep a workload key, a driver key after"
                            + " driver., or a name that a formula or a command uses");
        }
    }

    private static List<Object> others(Point point, Sweep sweep) {
        Map<String, String> rest = new HashMap<>(point.swept());
        rest.remove(sweep.key());
        return List.of(point.driverFile(), point.variant(), rest);
    }

    private void refuseLateCommands(Point point) {
        MessagingWorkload load = point.workload().messaging();
        Duration measured = load.duration();
        boolean fixed = !measured.isZero()
                && load.backlogBytes() + load.prefillBytes() == 0
                && (point.workload().operations().isPresent() || load.rate().kind() != Rate.Kind.SEARCH);
        for (Hooks.Timed timed : layer.hooks().at()) {
            if (fixed && timed.fault().at().compareTo(measured) >= 0) {
                problems.error(
                        timed.place(),
                        "the command " + timed.name() + " would never run, since the measured time is "
                                + Quantities.format(measured));
            }
        }
    }
}
