package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.config.input.Node;
import io.openmessaging.benchmark.config.workload.WorkloadFile;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A workload file, or a workload written inside a study file.
 *
 * @param file the study file, for an inline workload
 */
public record WorkloadSource(InputFile file, Node.@Nullable Mapping inline) {
    public static WorkloadSource of(InputFile file) {
        return new WorkloadSource(file, null);
    }

    WorkloadFile read(String label) {
        return inline == null ? WorkloadFile.read(file) : WorkloadFile.inline(label, inline, file);
    }

    Optional<String> inlineName() {
        return Optional.ofNullable(inline)
                .flatMap(keys -> keys.find("name"))
                .map(name -> name instanceof Node.Scalar scalar ? scalar.text() : null);
    }
}
