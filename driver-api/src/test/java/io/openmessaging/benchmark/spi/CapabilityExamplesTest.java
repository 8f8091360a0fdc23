package io.openmessaging.benchmark.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples in examples/capabilities compile, and leave out no extension point. */
class CapabilityExamplesTest {
    private static final Path HOME = Path.of(System.getProperty("brokerlab.home"));
    private static final Path SPI = HOME.resolve("driver-api/src/main/java/io/openmessaging/benchmark/spi");
    private static final Path EXAMPLES = HOME.resolve("examples/capabilities/src");
    private static final Pattern INTERFACE = Pattern.compile("(?m)^public (?:sealed )?interface (\\w+)");

    @TempDir
    Path folder;

    @Test
    void everyExampleCompiles() throws IOException {
        List<String> arguments = new ArrayList<>(
                List.of("-proc:none", "-cp", System.getProperty("java.class.path"), "-d", folder.toString()));
        filesIn(EXAMPLES).forEach(file -> arguments.add(file.toString()));
        ByteArrayOutputStream complaints = new ByteArrayOutputStream();

        int status = ToolProvider.getSystemJavaCompiler().run(null, null, complaints, arguments.toArray(String[]::new));

        assertThat(status).as(complaints::toString).isZero();
    }

    @Test
    void everyInterfaceIsInAnExample() throws IOException {
        assertThat(withoutExample(textOf(EXAMPLES))).isEmpty();
    }

    @Test
    void aNameInACommentIsNoExample() throws IOException {
        assertThat(withoutExample("/** Retains */ class A implements Judges {} // Offloads"))
                .contains("Retains", "Offloads", "OperationDriver")
                .doesNotContain("Judges");
    }

    private static List<String> withoutExample(String code) throws IOException {
        List<String> named = List.of(code.replaceAll("//.*|(?s)/\\*.*?\\*/", "").split("\\W+"));
        return INTERFACE
                .matcher(textOf(SPI))
                .results()
                .map(found -> found.group(1))
                .filter(name -> !named.contains(name))
                .toList();
    }

    private static String textOf(Path sources) throws IOException {
        StringBuilder text = new StringBuilder();
        for (Path file : filesIn(sources)) {
            text.append(Files.readString(file));
        }
        return text.toString();
    }

    private static List<Path> filesIn(Path sources) throws IOException {
        try (Stream<Path> files = Files.walk(sources)) {
            return files.filter(Files::isRegularFile).toList();
        }
    }
}
