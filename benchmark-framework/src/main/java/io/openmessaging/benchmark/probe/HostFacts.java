package io.openmessaging.benchmark.probe;

import io.openmessaging.benchmark.config.secret.JvmFlags;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a reader needs to know of a worker's host and JVM to judge or repeat a run. */
public final class HostFacts {

    private HostFacts() {}

    public static String version() {
        return Objects.requireNonNullElse(HostFacts.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    public static Map<String, String> read() {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("brokerlab", version());
        line(Path.of("/proc/sys/kernel/hostname"), "").ifPresent(name -> facts.put("hostname", name));
        facts.put("os", System.getProperty("os.name") + " " + System.getProperty("os.version"));
        facts.put("architecture", System.getProperty("os.arch"));
        line(Path.of("/proc/cpuinfo"), "model name")
                .ifPresent(model -> facts.put("cpu", model.replaceFirst("^[^:]*:\\s*", "")));
        facts.put("cores", Integer.toString(Runtime.getRuntime().availableProcessors()));
        facts.put("jvm", System.getProperty("java.vm.vendor") + " " + Runtime.version());
        facts.put("heapMiB", Long.toString(Runtime.getRuntime().maxMemory() >> 20));
        facts.put(
                "jvmFlags",
                ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                        .map(JvmFlags::mask)
                        .collect(Collectors.joining(" ")));
        return facts;
    }

    private static Optional<String> line(Path file, String prefix) {
        try (Stream<String> lines = Files.lines(file)) {
            return lines.filter(line -> line.startsWith(prefix)).findFirst();
        } catch (IOException | UncheckedIOException notLinux) {
            return Optional.empty();
        }
    }
}
