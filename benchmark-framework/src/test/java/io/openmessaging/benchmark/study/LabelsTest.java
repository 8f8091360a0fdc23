package io.openmessaging.benchmark.study;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.config.input.InputFile;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LabelsTest {
    private static Collection<String> labels(String... namesAndPaths) {
        Map<InputFile, String> names = new LinkedHashMap<>();
        for (int i = 0; i < namesAndPaths.length; i += 2) {
            String path = namesAndPaths[i + 1];
            names.put(new InputFile(path, Path.of("/in", path), Path.of("/in")), namesAndPaths[i]);
        }
        return Labels.tellApart(names).values();
    }

    @Test
    void clashingNamesGiveWayToFileNamesAndThenToFolders() {
        assertThat(labels("Kafka", "sync.yaml", "Kafka", "a/x.yaml", "Kafka", "b/x.yaml", "Other", "y.yaml"))
                .containsExactly("sync", "a/x", "b/x", "Other");
        assertThat(labels("x", "x.yaml", "x", "x.yml")).containsExactly("x.yaml", "x.yml");
    }

    @Property(seed = "1", tries = 300)
    void anyLabelMakesOneHarmlessFolderName(@ForAll String label) {
        assertThat(ResultsFolder.safeName("../" + label)).matches("\\w[\\w.-]{0,99}");
    }
}
