package io.openmessaging.benchmark.config.workload;

import io.openmessaging.benchmark.config.FaultTypes;
import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.spi.Fault;
import java.util.List;
import java.util.stream.IntStream;

/** The names by which a fault chooses consumer groups. They are those that the groups' figures have. */
public final class GroupNames {
    private GroupNames() {}

    /** Of a workload or one of its streams, in the order of the subscriptions: {@code NAME} or {@code STREAM/NAME}. */
    public static List<String> of(Workload workload) {
        if (!workload.streams().isEmpty()) {
            return workload.streams().values().stream()
                    .flatMap(stream -> of(stream).stream())
                    .toList();
        }
        String prefix = workload.streamName().map(name -> name + "/").orElse("");
        MessagingWorkload load = workload.messaging();
        return IntStream.range(0, load.readingSubscriptions())
                .mapToObj(i -> prefix + load.group(i).name())
                .toList();
    }

    /** A name without a stream stands for that group in every stream. */
    public static boolean isChosen(String group, Fault fault) {
        return fault.entry()
                .find(FaultTypes.GROUP)
                .map(wanted -> group.equals(wanted) || group.endsWith("/" + wanted))
                .orElse(true);
    }
}
