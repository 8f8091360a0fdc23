package io.openmessaging.benchmark.embedded.kafka.fault;

import io.openmessaging.benchmark.spi.fault.Proof;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import io.openmessaging.benchmark.spi.fault.SystemEvent.Kind;
import java.util.List;
import java.util.stream.Collectors;

/** The proof that brokers went away, and came back, by what the driver's watch saw. */
final class Absence {
    private Absence() {}

    static Proof proof(List<EmbeddedBroker> brokers, List<SystemEvent> seen) {
        if (brokers.isEmpty()) {
            return Proof.noEffect("no broker was touched");
        }
        List<EmbeddedBroker> stayed = without(Kind.SERVER_LEFT, brokers, seen);
        if (!stayed.isEmpty()) {
            return Proof.noEffect(names(stayed) + " never left the cluster");
        }
        long moves = seen.stream()
                .filter(event -> event.kind() == Kind.LEADER_MOVED && event.server() != null)
                .count();
        boolean back = without(Kind.SERVER_JOINED, brokers, seen).isEmpty();
        return Proof.happened(names(brokers)
                + (back ? " left and came back" : " left")
                + (moves == 0 ? "" : ", and " + moves + (moves == 1 ? " leader" : " leaders") + " moved"));
    }

    static List<EmbeddedBroker> without(Kind kind, List<EmbeddedBroker> brokers, List<SystemEvent> seen) {
        return brokers.stream()
                .filter(broker -> seen.stream()
                        .noneMatch(
                                event -> event.kind() == kind && broker.name().equals(event.server())))
                .toList();
    }

    static String names(List<EmbeddedBroker> brokers) {
        String ids = brokers.stream().map(broker -> String.valueOf(broker.id())).collect(Collectors.joining(", "));
        return brokers.size() == 1 ? "broker " + ids : "brokers " + ids.replaceFirst(", (\\d+)$", " and $1");
    }
}
