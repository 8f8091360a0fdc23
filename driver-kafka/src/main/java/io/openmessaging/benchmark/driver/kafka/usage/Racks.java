package io.openmessaging.benchmark.driver.kafka.usage;

import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.Node;

/** The brokers' zones, by their ids. That of a broker without a rack is empty. */
public record Racks(Map<Integer, String> byBroker) {
    static final Racks NONE = new Racks(Map.of());

    static Racks ask(Admin admin, Deadline deadline) throws InterruptedException, ExecutionException {
        Collection<Node> nodes =
                deadline.await(admin.describeCluster(new DescribeClusterOptions().timeoutMs(deadline.millisLeft()))
                        .nodes());
        Map<Integer, String> racks = new HashMap<>();
        nodes.forEach(node -> racks.put(node.id(), Objects.requireNonNullElse(node.rack(), "")));
        return new Racks(racks);
    }

    /** A broker that is down is not listed, and has not moved. */
    Racks over(Racks earlier) {
        Map<Integer, String> both = new HashMap<>(earlier.byBroker);
        both.putAll(byBroker);
        return new Racks(both);
    }

    public boolean areKnown() {
        return !byBroker.isEmpty() && !byBroker.containsValue("");
    }

    public Optional<String> of(int broker) {
        return Optional.ofNullable(byBroker.get(broker)).filter(rack -> !rack.isEmpty());
    }

    /** Why bytes between brokers cannot be put to zones. */
    Optional<String> problem() {
        if (areKnown()) {
            return Optional.empty();
        }
        return Optional.of(
                byBroker.values().stream().allMatch(String::isEmpty)
                        ? "the brokers name no zones; set broker.rack on them and a zone for each worker in workers.yaml,"
                                + " or with --embedded add --set driver.embedded.zones=3"
                        : "only some brokers have a rack; set broker.rack on all");
    }

    /** The same for a client's bytes. A zone that no broker is in cannot be told from another name for one that is. */
    Optional<String> problem(String clientZone) {
        if (!areKnown() || byBroker.containsValue(clientZone)) {
            return problem();
        }
        return Optional.of((clientZone.isEmpty()
                        ? "some clients have no zone"
                        : "no broker is in the clients' zone '" + clientZone + "'")
                + "; give one of the brokers' racks (" + String.join(", ", new TreeSet<>(byBroker.values()))
                + ") as each worker's zone in workers.yaml, or as " + ClientTraffic.RACK + " in commonConfig");
    }
}
