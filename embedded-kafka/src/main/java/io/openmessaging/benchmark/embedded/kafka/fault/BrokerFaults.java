package io.openmessaging.benchmark.embedded.kafka.fault;

import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultContext;
import io.openmessaging.benchmark.spi.fault.FaultType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** Finds a fault of embedded brokers by its type. */
public final class BrokerFaults {
    public static final List<FaultType> TYPES =
            List.of(BrokerKill.TYPE, BrokerRestart.TYPE, BrokerPause.TYPE, RollingRestart.TYPE, BrokerAdd.TYPE);

    private static final int MINORS = 10_000;

    private BrokerFaults() {}

    /** {@code newBroker} starts one more, and does not wait. */
    public static FaultAction action(
            Fault fault, List<EmbeddedBroker> brokers, Supplier<EmbeddedBroker> newBroker, FaultContext context) {
        Map<String, Supplier<FaultAction>> actions = Map.of(
                BrokerKill.TYPE.name(), () -> new BrokerKill(fault, brokers, context),
                BrokerRestart.TYPE.name(), () -> new BrokerRestart(fault, brokers, context),
                BrokerPause.TYPE.name(), () -> new BrokerPause(fault, brokers, context),
                RollingRestart.TYPE.name(), () -> new RollingRestart(fault, brokers, context),
                BrokerAdd.TYPE.name(), () -> new BrokerAdd(fault, newBroker, context));
        return Objects.requireNonNull(actions.get(fault.type())).get();
    }

    /** The release that a fault upgrades to. */
    public static Optional<String> upgrade(Fault fault) {
        return fault.entry().find(RollingRestart.VERSION);
    }

    /** Why a cluster that starts with so many brokers, of this release, cannot suffer it after the earlier ones. */
    public static Optional<String> problem(
            Fault fault, List<Fault> earlier, int brokers, int replicas, String version) {
        long count = brokers
                + earlier.stream().filter(one -> is(one, BrokerAdd.TYPE)).count();
        if (fault.type().equals(BrokerAdd.MOVE) && count <= replicas) {
            return Optional.of(
                    "every broker holds every partition, so no replica can move; use --set driver.embedded.brokers="
                            + (replicas + 1) + ", or broker-add");
        }
        if (count == 1 && isForGood(fault)) {
            return Optional.of("it would leave no broker for the rest of the run, and nothing to measure;"
                    + " give the fault a 'for', or add embedded.brokers");
        }
        if (is(fault, RollingRestart.TYPE) && earlier.stream().anyMatch(BrokerFaults::isForGood)) {
            return Optional.of(
                    "it waits for every broker, and an earlier fault never gives one back; give that fault a 'for'");
        }
        return upgrade(fault)
                .filter(wanted -> series(wanted) < series(version))
                .map(wanted -> "Kafka " + wanted + " cannot read the metadata of a cluster that started as " + version
                        + "; start with the older one, by --set driver.embedded.version=" + wanted + ", and upgrade")
                .or(() -> BrokerChoice.problem(fault.entry(), count));
    }

    private static boolean isForGood(Fault fault) {
        return (is(fault, BrokerKill.TYPE) || is(fault, BrokerPause.TYPE))
                && fault.length().isZero();
    }

    private static boolean is(Fault fault, FaultType type) {
        return fault.type().equals(type.name());
    }

    /** Orders releases, and is the same for those that differ only in their patch. */
    static int series(String version) {
        String[] numbers = version.split("\\.");
        return Integer.parseInt(numbers[0]) * MINORS + Integer.parseInt(numbers[1]);
    }
}
