package io.openmessaging.benchmark.run.fault;

import io.openmessaging.benchmark.config.FaultTypes;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A fault whose time has yet to come.
 *
 * @param name unique in the run
 * @param given its action, unless that is found by its type
 */
record PlannedFault(String name, Fault fault, @Nullable FaultAction given) {
    /** A workload's own commands are only a record, with their texts hidden. They run as they are given. */
    static List<PlannedFault> inOrder(List<Fault> ofWorkload, List<GivenFault> given) {
        List<PlannedFault> all = Stream.concat(
                        ofWorkload.stream()
                                .filter(fault -> !FaultTypes.isCommand(fault))
                                .map(fault -> new PlannedFault(fault.name(), fault, null)),
                        given.stream().map(one -> new PlannedFault(one.fault().name(), one.fault(), one.action())))
                .sorted(Comparator.comparing(PlannedFault::fault, FaultTypes.IN_TIME))
                .toList();
        Set<String> written = all.stream().map(PlannedFault::name).collect(Collectors.toSet());
        Set<String> taken = new HashSet<>();
        List<PlannedFault> named = new ArrayList<>();
        for (PlannedFault planned : all) {
            String name = planned.name;
            for (int number = 2; taken.contains(name) || (number > 2 && written.contains(name)); number++) {
                name = planned.name + " " + number;
            }
            taken.add(name);
            named.add(new PlannedFault(name, planned.fault, planned.given));
        }
        return named;
    }
}
