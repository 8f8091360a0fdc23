package io.openmessaging.benchmark.config.workload;

import static io.openmessaging.benchmark.config.MessagingKeys.HEADERS;
import static io.openmessaging.benchmark.config.MessagingKeys.HEADER_SIZES;
import static io.openmessaging.benchmark.config.MessagingKeys.PAYLOAD_FORMAT;
import static io.openmessaging.benchmark.config.MessagingKeys.PAYLOAD_LINES;
import static io.openmessaging.benchmark.config.MessagingKeys.TOMBSTONE_RATIO;

import io.openmessaging.benchmark.config.MessagingKeys;
import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.Variety;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.file.Drivers;
import io.openmessaging.benchmark.config.value.PayloadFormat;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.capability.Capability;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Which of a workload's keys need a {@link Capability} of the driver. */
final class DriverNeeds {
    private static final String NO_HEADERS = "sends no headers; remove the key";
    private static final String NO_STAMPS =
            "sends no headers, so these payloads would have no stamps; accept a check of delivery by counts alone with stampMessages: false";

    /** @param lack what the driver does not do, and a way out */
    private record Need(Key key, boolean asked, Capability capability, String lack) {}

    private DriverNeeds() {}

    /** An error for each key that this driver cannot serve. */
    static List<Problem> unmet(Workload workload, Settings driver) {
        List<Need> needs = needs(workload).filter(Need::asked).toList();
        Set<Capability> offered = needs.isEmpty() ? Set.of() : Drivers.capabilities(driver);
        return needs.stream()
                .filter(need -> !offered.contains(need.capability()))
                .map(need -> Problem.error(
                        need.key().name(),
                        need.key().name() + ": the driver "
                                + driver.text("name").orElse("") + " " + need.lack() + ", or use another driver"))
                .toList();
    }

    private static Stream<Need> needs(Workload workload) {
        MessagingWorkload messaging = workload.messaging();
        Variety variety = messaging.variety();
        boolean stamped = messaging.stampMessages() && !messaging.onlyReadsExisting();
        return Stream.of(
                new Need(HEADERS, !variety.headers().isEmpty(), Capability.HEADERS, NO_HEADERS),
                new Need(HEADER_SIZES, !variety.headerSizes().isEmpty(), Capability.HEADERS, NO_HEADERS),
                new Need(
                        PAYLOAD_LINES,
                        stamped && workload.keys().has(PAYLOAD_LINES.name()),
                        Capability.HEADERS,
                        NO_STAMPS),
                new Need(
                        PAYLOAD_FORMAT,
                        stamped && variety.format() == PayloadFormat.JSON,
                        Capability.HEADERS,
                        NO_STAMPS),
                new Need(
                        TOMBSTONE_RATIO,
                        variety.tombstoneRatio() > 0,
                        Capability.TOMBSTONES,
                        "sends no tombstones; remove the key"),
                new Need(
                        MessagingKeys.GROUPS,
                        messaging.namedGroups().stream().anyMatch(group -> group.processing() != null),
                        Capability.PROCESSING,
                        "cannot hold a consumer while it works; remove processingTime"));
    }
}
