package io.openmessaging.benchmark.metrics;

import static org.assertj.core.api.Assertions.assertThatCode;

import io.openmessaging.benchmark.spi.Metric;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A worker's probes are the first to use these classes, each on its own thread, so a cycle among them deadlocks. */
class InitializationTest {
    @ParameterizedTest
    @ValueSource(classes = {Names.class, Telemetry.class})
    void whatDeclarationsIsBuiltFromDoesNotNeedIt(Class<?> source) throws IOException {
        URL[] path = Stream.of(Names.class, Metric.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .toArray(URL[]::new);
        try (URLClassLoader without = new URLClassLoader(path, ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                if (name.equals(Declarations.class.getName())) {
                    throw new ClassNotFoundException(name);
                }
                return super.findClass(name);
            }
        }) {
            assertThatCode(() -> Class.forName(source.getName(), true, without)).doesNotThrowAnyException();
        }
    }
}
