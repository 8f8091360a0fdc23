package io.openmessaging.benchmark.driver.kafka.usage;

import io.openmessaging.benchmark.driver.kafka.usage.ClientTraffic.Client;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Sums what one worker's producers, or its consumers, exchange with brokers in other zones than their own. */
final class ZoneCrossings {
    /** Of the bytes, and in all, that may go to addresses whose zone is unknown, as a client's first few do. */
    private static final double UNPLACED_SHARE = 0.01;

    private static final long UNPLACED_BYTES = 64 << 10;

    private final Collection<Client> clients;
    private final Set<Integer> unlisted = new HashSet<>();
    private long crossed;
    private long all;
    private long unplaced;
    private long unplacedAtStart = -1;

    ZoneCrossings(Collection<Client> clients) {
        this.clients = clients;
    }

    /** The bytes since the last call. They are the whole only while there is no {@link #problem}. */
    long advance(Racks racks) {
        long before = crossed;
        crossed = 0;
        all = 0;
        unplaced = 0;
        unlisted.clear();
        for (Client client : clients) {
            if (racks.areKnown() && !client.zone().isEmpty()) {
                add(client, racks);
            }
        }
        unplacedAtStart = unplacedAtStart < 0 ? unplaced : unplacedAtStart;
        return Math.max(0, crossed - before);
    }

    private void add(Client client, Racks racks) {
        for (Map.Entry<Integer, Long> node : client.counters().exchanged().entrySet()) {
            Optional<String> zone = racks.of(node.getKey());
            all += node.getValue();
            if (zone.isEmpty()) {
                unplaced += node.getValue();
                unlisted.add(node.getKey());
            } else if (!zone.get().equals(client.zone())) {
                crossed += node.getValue();
            }
        }
    }

    boolean metNewBroker() {
        return unlisted.stream().anyMatch(id -> id >= 0);
    }

    Optional<String> problem(Racks racks) {
        return racks.problem()
                .or(() -> clients.stream()
                        .map(Client::zone)
                        .distinct()
                        .flatMap(zone -> racks.problem(zone).stream())
                        .findFirst())
                .or(() -> unplaced - unplacedAtStart > UNPLACED_BYTES + UNPLACED_SHARE * all
                        ? Optional.of("the clients exchanged data with nodes " + unlisted
                                + ", whose zones the cluster does not list")
                        : Optional.empty());
    }
}
