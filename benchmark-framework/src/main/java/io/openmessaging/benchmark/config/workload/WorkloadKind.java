package io.openmessaging.benchmark.config.workload;

import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.input.KeyTable;
import io.openmessaging.benchmark.config.input.Node;
import io.openmessaging.benchmark.config.input.Problems;
import java.util.List;
import java.util.Optional;

/** One kind of workload file, with its own keys and rules. {@link WorkloadFile} lists the kinds. */
interface WorkloadKind {
    /** Whether a file, with its overrides applied, is of this kind. */
    boolean describes(Node.Mapping written);

    KeyTable table();

    /** The keys that say the same thing in another way, and so give way when a flag sets this one. */
    List<String> rivalsOf(String key);

    /**
     * Applies defaults and rules. Empty after reporting an error.
     *
     * @param payloads finds the files that the workload names
     */
    Optional<Workload> resolve(Node.Mapping written, PayloadFiles payloads, Problems problems);
}
