package io.openmessaging.benchmark.cli.prices;

import com.beust.jcommander.Parameter;
import com.beust.jcommander.Parameters;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.Goal;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.file.PriceList;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.value.Billed;
import io.openmessaging.benchmark.config.value.Price;
import io.openmessaging.benchmark.config.value.Tariff;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.SavedSpec;
import io.openmessaging.benchmark.result.cost.Cost;
import io.openmessaging.benchmark.spi.Probe;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code --prices}, for each command that makes or reads results. */
@Parameters(separators = "=")
public final class PricesFlag {
    @Parameter(
            names = "--prices",
            placeholder = "FILE",
            description = "A price list, for `costPerMonth`. Its machines' prices replace any given with the runs.")
    private @Nullable String file;

    /** Reads the list, and gives what prices a saved run by it. */
    public UnaryOperator<RunResult> pricing(Path folder, Consumer<String> warnings) {
        Consumer<String> once = once(warnings);
        Optional<PriceList> list = read(folder, once);
        return run -> {
            if (list.isEmpty()) {
                needOfList(run.spec()).ifPresent(need -> once.accept(need + " needs a price list; add --prices FILE"));
            }
            return list.map(prices -> Cost.at(tariff(prices, run.spec(), once), run))
                    .orElseGet(() -> Cost.withoutBill(run));
        };
    }

    /** The same for runs that are yet to be made. Throws a {@link BadInputException} if they would be made in vain. */
    public UnaryOperator<RunResult> pricing(List<RunSpec> plan, Path folder, Consumer<String> warnings) {
        Consumer<String> once = once(warnings);
        List<SavedSpec> specs = plan.stream().map(SavedSpec::of).toList();
        Optional<PriceList> given = read(folder, once);
        if (given.isEmpty()) {
            specs.stream()
                    .flatMap(spec -> needOfList(spec).stream())
                    .findFirst()
                    .ifPresent(need -> {
                        throw new BadInputException(
                                need + " needs a price list; add --prices FILE, written like examples/prices.yaml");
                    });
            return Cost::withoutBill;
        }
        PriceList list = given.get();
        Map<Object, Long> sizes = new HashMap<>();
        for (SavedSpec spec : specs) {
            Tariff tariff = tariff(list, spec, once);
            Optional<Long> brokers = spec.driver().section("embedded").integer(Probe.BROKERS);
            if (choosesByCost(spec)
                    && tariff.perHour().isPresent()
                    && brokers.isPresent()
                    && !sizes.computeIfAbsent(List.of(spec.placement().workload(), tariff), first -> brokers.get())
                            .equals(brokers.get())) {
                throw new BadInputException(
                        file
                                + ": one perHour would stand for different numbers of brokers; write perBrokerHour in its place");
            }
        }
        return run -> Cost.at(tariff(list, run.spec(), once), run);
    }

    private Optional<PriceList> read(Path folder, Consumer<String> warnings) {
        return Optional.ofNullable(file).map(name -> {
            Problems problems = new Problems();
            PriceList list = PriceList.read(InputFile.locate(name, folder), problems);
            problems.warnings().forEach(warnings);
            return list;
        });
    }

    private Tariff tariff(PriceList list, SavedSpec spec, Consumer<String> warnings) {
        Map<String, String> labels = new TreeMap<>(spec.placement().swept());
        labels.putAll(spec.labels());
        Tariff tariff = list.tariffOf(labels);
        if (!list.pricesMachines()) {
            return Price.givenIn(spec.workload()).map(tariff::with).orElse(tariff);
        }
        if (tariff.perHour().isEmpty() && tariff.price(Billed.MACHINES).isEmpty()) {
            warnings.accept(file + " has no price for the runs with " + labels);
        }
        return tariff;
    }

    /** What the run is chosen or bounded by, of all that only a list gives. */
    private static Optional<String> needOfList(SavedSpec spec) {
        return Stream.concat(
                        goalFigures(spec).filter(Cost::needsList).map(figure -> "choosing by " + figure),
                        spec.resolved().objectives().stream()
                                .filter(objective -> Cost.needsList(objective.figure()))
                                .map(objective -> "the objective " + objective))
                .findFirst();
    }

    private static boolean choosesByCost(SavedSpec spec) {
        return goalFigures(spec).anyMatch(Cost::isMonthly);
    }

    private static Stream<String> goalFigures(SavedSpec spec) {
        return Stream.ofNullable(spec.placement().aim().goal())
                .flatMap(goal -> goal.figures().stream())
                .map(Goal.Criterion::name);
    }

    private static Consumer<String> once(Consumer<String> warnings) {
        Set<String> said = new TreeSet<>();
        return warning -> {
            if (said.add(warning)) {
                warnings.accept(warning);
            }
        };
    }
}
