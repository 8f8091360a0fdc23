package io.openmessaging.benchmark.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples in docs/writing-a-driver.md compile as they are printed, and leave out no extension point. */
class DriverGuideTest {
    private static final Path HOME = Path.of(System.getProperty("brokerlab.home"));
    private static final Path SPI = HOME.resolve("driver-api/src/main/java/io/openmessaging/benchmark/spi");
    private static final Pattern EXAMPLE = Pattern.compile("(?ms)^```java\\n(.*?)^```");
    private static final Pattern INTERFACE = Pattern.compile("(?m)^public (?:sealed )?interface (\\w+)");
    private static final List<String> IMPORTED = List.of(
            "java.io",
            "java.nio",
            "java.nio.file",
            "java.time",
            "java.util",
            "java.util.concurrent",
            "java.util.function",
            "java.util.stream",
            "io.openmessaging.benchmark.driver",
            "io.openmessaging.benchmark.spi",
            "io.openmessaging.benchmark.spi.capability",
            "io.openmessaging.benchmark.spi.capture",
            "io.openmessaging.benchmark.spi.child",
            "io.openmessaging.benchmark.spi.fork",
            "io.openmessaging.benchmark.spi.operation",
            "io.openmessaging.benchmark.spi.storage",
            "static io.openmessaging.benchmark.spi.GuideClient");

    @TempDir
    Path folder;

    @Test
    void everyExampleCompiles() throws IOException {
        assertThat(complaints(guide())).isEmpty();
    }

    @Test
    void anExampleThatMisnamesAnOptionalMethodDoesNot() throws IOException {
        String page = "# Title\n```java\nabstract class A implements Probe {\n    public void closed() {}\n}\n```";
        assertThat(complaints(page)).contains(".java:4:", "closed()");
    }

    @Test
    void everyInterfaceIsInAnExample() throws IOException {
        assertThat(withoutExample(guide())).isEmpty();
    }

    @Test
    void aNameInProseOrInACommentIsNoExample() throws IOException {
        assertThat(withoutExample("`Retains`\n```java\nclass A implements Judges {} // Offloads\n```"))
                .contains("Retains", "Offloads", "OperationDriver")
                .doesNotContain("Judges");
    }

    private static String guide() throws IOException {
        return Files.readString(HOME.resolve("docs/writing-a-driver.md"));
    }

    private static List<String> withoutExample(String page) throws IOException {
        String code =
                EXAMPLE.matcher(page).results().map(found -> found.group(1)).collect(Collectors.joining());
        List<String> interfaces = new ArrayList<>();
        try (Stream<Path> files = Files.walk(SPI)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                INTERFACE.matcher(Files.readString(file)).results().forEach(found -> interfaces.add(found.group(1)));
            }
        }
        interfaces.removeAll(List.of(code.replaceAll("//.*", "").split("\\W+")));
        return interfaces;
    }

    /** Each example is a package of its own, on its lines of the page. Each public method must override one. */
    private String complaints(String page) throws IOException {
        String imports = IMPORTED.stream().map(name -> "import " + name + ".*;").collect(Collectors.joining());
        List<Path> sources = new ArrayList<>();
        for (var example : EXAMPLE.matcher(page).results().toList()) {
            String name = "example" + sources.size();
            String above = page.substring(0, example.start(1)).replaceAll("[^\\n]", "");
            String code = example.group(1).replace(" public ", " @Override public ");
            sources.add(Files.writeString(
                    folder.resolve(name + ".java"), "package " + name + ";" + imports + above + code));
        }
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StringWriter complaints = new StringWriter();
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
            List<String> flags =
                    List.of("-proc:none", "-cp", System.getProperty("java.class.path"), "-d", folder.toString());
            javac.getTask(complaints, files, null, flags, null, files.getJavaFileObjectsFromPaths(sources))
                    .call();
        }
        return complaints.toString();
    }
}
