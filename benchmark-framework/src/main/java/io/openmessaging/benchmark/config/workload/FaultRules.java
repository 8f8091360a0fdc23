package io.openmessaging.benchmark.config.workload;

import io.openmessaging.benchmark.config.FaultTypes;
import io.openmessaging.benchmark.config.MessagingKeys;
import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.StreamOverrides;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.file.Drivers;
import io.openmessaging.benchmark.config.input.Node;
import io.openmessaging.benchmark.config.input.Place;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.capability.Capability;
import io.openmessaging.benchmark.spi.fault.FaultType;
import io.openmessaging.benchmark.spi.fault.InjectsFaults;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Refuses faults that could not happen as written: in this workload, and with this driver and system. */
final class FaultRules {
    private static final String FAULTS = MessagingKeys.FAULTS.name();
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\d][\\p{L}\\d ._+-]{0,59}");
    private static final int GROUPS_NAMED = 10;

    private final Workload workload;
    private final List<Fault> faults;
    private final Node.Mapping written;
    private final Problems problems;

    /** Zero when it is not known beforehand. */
    private final Duration measured;

    FaultRules(Workload workload, Node.Mapping written, Problems problems) {
        MessagingWorkload load = workload.messaging();
        this.workload = workload;
        this.faults = load.faults();
        this.written = written;
        this.problems = problems;
        boolean timed = load.backlogBytes() == 0 && (load.prefillBytes() == 0 || load.producersPerTopic() == 0);
        this.measured = timed ? load.duration() : Duration.ZERO;
    }

    /** @param mayRunCommands whether a study file or a flag gave the faults */
    void check(boolean mayRunCommands) {
        for (int i = 0; i < faults.size(); i++) {
            Fault fault = faults.get(i);
            Optional<String> problem = FaultTypes.isCommand(fault) && !mayRunCommands
                    ? Optional.of("a workload file cannot run a command; put this fault under faults: in a study"
                            + " file, or use --at")
                    : timeProblem(fault)
                            .or(() -> nameProblem(fault))
                            .or(() -> keyProblem(fault))
                            .or(() -> consumerProblem(fault));
            if (problem.isPresent()) {
                problems.error(placeOf(i), entry(i) + problem.get());
            } else if (!measured.isZero()
                    && !fault.length().isZero()
                    && fault.at().plus(fault.length()).compareTo(measured) >= 0) {
                problems.warning(
                        placeOf(i),
                        entry(i) + "it lasts to the end of the measured time, " + Quantities.format(measured)
                                + ", so what follows it is not seen; shorten 'for', or run longer");
            }
        }
    }

    void checkWith(Settings driver, boolean embedded) {
        for (int i = 0; i < faults.size(); i++) {
            Fault fault = faults.get(i);
            if (!embedded && FaultTypes.serviceOf(fault.type()).isPresent()) {
                problems.error(
                        placeOf(i),
                        entry(i) + fault.type() + " works only with --embedded; on a system of your own, use --at, or"
                                + " a fault of the type command in a study file");
            } else if (!canServe(driver, fault)) {
                problems.error(
                        placeOf(i),
                        entry(i) + "the driver " + driver.text("name").orElse("") + " has no " + fault.type()
                                + "; remove the fault, or use another driver");
            }
        }
    }

    private boolean canServe(Settings driver, Fault fault) {
        if (FaultTypes.needsDriver(fault)) {
            return Drivers.instantiate(driver) instanceof InjectsFaults own
                    && own.faults(driver).contains(fault.type());
        }
        if (!fault.type().equals(FaultTypes.CONSUMER_RESTART.name())) {
            return true;
        }
        Stream<Settings> files = workload.streams().isEmpty()
                ? Stream.of(driver)
                : workload.streams().entrySet().stream()
                        .filter(stream -> hasGroupOf(stream.getValue(), fault))
                        .map(stream -> StreamOverrides.fileOf(driver, stream.getKey()));
        return files.allMatch(file -> Drivers.capabilities(file).contains(Capability.RESTARTS));
    }

    private Optional<String> timeProblem(Fault fault) {
        Settings entry = fault.entry();
        if (fault.precedesLoad() && (entry.has("at") || entry.has("for"))) {
            return Optional.of("'before' means for the whole run; remove it, or 'at' and 'for'");
        }
        if (!entry.has("type") || !(entry.has("at") || fault.precedesLoad())) {
            return Optional.of("it needs a type and a time, such as {type: "
                    + entry.text("type").orElse(FaultTypes.CONSUMER_PAUSE.name()) + ", at: 30s, for: 20s}");
        }
        if (fault.precedesLoad() && FaultTypes.named(fault.type()).span() == FaultType.Span.ENDS_ITSELF) {
            return Optional.of(fault.type() + " would be over before the load; write 'at' in place of 'before'");
        }
        if (fault.at().isNegative() || (!measured.isZero() && fault.at().compareTo(measured) >= 0)) {
            return Optional.of("at: " + Quantities.format(fault.at()) + " is outside the measured time"
                    + (measured.isZero() ? "" : " of " + Quantities.format(measured))
                    + ", so the fault would never happen; move it, or run longer");
        }
        return entry.has("for") && fault.length().compareTo(Duration.ZERO) <= 0
                ? Optional.of("'for' must be more than 0; leave it out for the default")
                : Optional.empty();
    }

    private Optional<String> nameProblem(Fault fault) {
        if (!NAME.matcher(fault.name()).matches()) {
            return Optional.of("a name has up to 60 letters, digits, spaces and . _ + -");
        }
        return fault.entry().has("name")
                        && faults.stream()
                                        .filter(other -> other.name().equals(fault.name()))
                                        .count()
                                > 1
                ? Optional.of("another fault is called " + fault.name() + " too; rename one")
                : Optional.empty();
    }

    private static Optional<String> keyProblem(Fault fault) {
        FaultType own = FaultTypes.named(fault.type());
        for (String key : fault.entry().asMap().keySet()) {
            List<String> takers = FaultTypes.ALL.stream()
                    .filter(type -> type.takes(key))
                    .map(FaultType::name)
                    .toList();
            if (!takers.isEmpty() && !own.takes(key)) {
                return Optional.of(key + " belongs to " + String.join(" and ", takers) + " only; remove it");
            }
        }
        return own.problem().apply(fault.entry());
    }

    private Optional<String> consumerProblem(Fault fault) {
        if (!FaultTypes.actsOnConsumers(fault)) {
            return Optional.empty();
        }
        MessagingWorkload load = workload.messaging();
        if (load.backlogBytes() + load.prefillBytes() > 0 || load.onlyReadsExisting()) {
            return Optional.of("a run that reads a backlog pauses and resumes its consumers itself; remove the fault");
        }
        if (fault.precedesLoad()) {
            return Optional.of(fault.type() + " needs a load; write 'at' in place of 'before'");
        }
        List<String> groups = GroupNames.of(workload);
        if (groups.isEmpty()) {
            return Optional.of("the workload has no consumers; add some, or remove the fault");
        }
        return hasGroupOf(workload, fault)
                ? Optional.empty()
                : Optional.of("there is no group "
                        + fault.entry().find(FaultTypes.GROUP).orElseThrow()
                        + "; the groups are "
                        + groups.stream().limit(GROUPS_NAMED).collect(Collectors.joining(", "))
                        + (groups.size() > GROUPS_NAMED ? " and more" : ""));
    }

    private static boolean hasGroupOf(Workload part, Fault fault) {
        return GroupNames.of(part).stream().anyMatch(group -> GroupNames.isChosen(group, fault));
    }

    private static String entry(int index) {
        return FAULTS + ", entry " + (index + 1) + ": ";
    }

    private Place placeOf(int index) {
        List<Node> entries = written.find(FAULTS).map(Node::items).orElse(List.of());
        return index < entries.size() ? entries.get(index).place() : written.placeOf(FAULTS);
    }
}
