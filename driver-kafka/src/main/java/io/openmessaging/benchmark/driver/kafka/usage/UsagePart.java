package io.openmessaging.benchmark.driver.kafka.usage;

import io.openmessaging.benchmark.driver.kafka.KafkaClients;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.driver.kafka.part.KafkaPart;
import io.openmessaging.benchmark.driver.kafka.part.KafkaSession;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Embeddable;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.Timeouts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;

/** Zones, and the counts of what a cloud would bill. Always on, since a saved run may be priced later. */
public final class UsagePart implements KafkaPart {
    private static final String ZONES = "zones";
    private static final String RACK_AWARE = "partitioner.rack.aware";
    private static final int MOST_ZONES = 100;
    private static final Duration ASK_LIMIT = Timeouts.scaled(Duration.ofSeconds(8));

    @Override
    public List<Key> keys() {
        return List.of(Key.section(
                KafkaDriverFile.EMBEDDED,
                "",
                List.of(Key.of(
                        ZONES, Key.Type.INTEGER, "Deal the brokers, and this host's clients, over so many racks"))));
    }

    @Override
    public boolean isChosenBy(Settings file) {
        return true;
    }

    @Override
    public List<Problem> validate(KafkaDriverFile file) {
        Settings embedded = file.settings().section(KafkaDriverFile.EMBEDDED);
        return embedded
                .integer(ZONES)
                .flatMap(zones -> refusal(zones, embedded))
                .map(cause -> Problem.error(KafkaDriverFile.EMBEDDED + "." + ZONES, cause))
                .stream()
                .toList();
    }

    private static Optional<String> refusal(long zones, Settings embedded) {
        if (zones < 1 || zones > MOST_ZONES) {
            return Optional.of("use 1 to " + MOST_ZONES + " zones, not " + zones);
        }
        if (embedded.properties("brokerConfig").containsKey("broker.rack")) {
            return Optional.of(
                    "each broker gets its zone as its rack; remove broker.rack from brokerConfig, or remove this");
        }
        return embedded.integer("brokers")
                .filter(brokers -> brokers < zones)
                .map(brokers -> zones + " zones need a broker each, and embedded.brokers is " + brokers
                        + "; raise that, or lower this");
    }

    /** Only here do the clients get these zones, so that the key changes nothing on a real cluster. */
    @Override
    public Settings embed(Settings file, Demand demand, Embeddable.Services services) {
        return file.section(KafkaDriverFile.EMBEDDED)
                .integer(ZONES)
                .map(zones -> file.with(
                        KafkaDriverFile.CLIENT_ZONES,
                        LongStream.rangeClosed(1, zones)
                                .mapToObj(zone -> "zone-" + zone)
                                .toList()))
                .orElse(file);
    }

    @Override
    public Settings forBrokers(Settings request, Settings file) {
        List<String> zones = file.texts(KafkaDriverFile.CLIENT_ZONES);
        return zones.isEmpty() ? request : request.with("racks", zones);
    }

    /** Kafka itself is silent about a zone that matches nothing, and then fetches from leaders as if there were none. */
    @Override
    public List<Check> preflight(KafkaDriverFile file, Demand demand, List<Check> earlier) {
        if (earlier.stream().anyMatch(check -> check.verdict() == Check.Verdict.FAIL)) {
            return List.of();
        }
        ClientTraffic trial = new ClientTraffic(file);
        Map<String, String> producer = trial.placeProducer(file.producerProperties(), "");
        List<Check> checks = new ArrayList<>();
        if (demand.producers() > 0) {
            checkPartitioner(producer, demand).ifPresent(checks::add);
        }
        List<String> zones = Stream.of(producer, trial.placeConsumer(file.consumerProperties(""), ""))
                .map(ClientTraffic::zoneOf)
                .filter(zone -> !zone.isEmpty() && !KafkaDriverFile.isProvided(zone))
                .toList();
        if (!zones.isEmpty()) {
            checks.add(checkRacks(file, zones));
        }
        return checks;
    }

    private static Optional<Check> checkPartitioner(Map<String, String> producer, Demand demand) {
        if (!Boolean.parseBoolean(producer.get(RACK_AWARE))) {
            return Optional.empty();
        }
        if (ClientTraffic.zoneOf(producer).isEmpty()) {
            return Optional.of(Check.fail(
                    ZONES,
                    RACK_AWARE + " needs the producers' zone; give each worker a zone in workers.yaml," + " set "
                            + ClientTraffic.RACK + ", or with --embedded add --set driver.embedded.zones=3"));
        }
        return demand.keyed() && !Boolean.parseBoolean(producer.get("partitioner.ignore.keys"))
                ? Optional.of(Check.warn(
                        ZONES,
                        RACK_AWARE + " does nothing for messages with keys; use keyDistributor: NO_KEY,"
                                + " or set partitioner.ignore.keys=true"))
                : Optional.empty();
    }

    private static Check checkRacks(KafkaDriverFile file, List<String> zones) {
        Admin admin = KafkaClients.admin(file.adminProperties(), ASK_LIMIT);
        try {
            Racks racks = Racks.ask(admin, new Deadline(ASK_LIMIT));
            return zones.stream()
                    .flatMap(zone -> racks.problem(zone).stream())
                    .findFirst()
                    .map(cause -> Check.warn(ZONES, "bytes between zones will not be counted: " + cause))
                    .orElse(Check.pass(ZONES, "the clients' zones are among the brokers' racks"));
        } catch (ExecutionException e) {
            return Check.unknown(ZONES, "the brokers' racks are unknown: " + BenchmarkException.describe(e));
        } catch (InterruptedException e) {
            throw BenchmarkException.because("Cannot read the brokers' racks", e);
        } finally {
            KafkaClients.close(admin);
        }
    }

    @Override
    public List<Probe> probes(KafkaSession session, List<String> topics, boolean lead) {
        return List.of(new UsageProbe(session, lead ? topics : List.of()));
    }
}
