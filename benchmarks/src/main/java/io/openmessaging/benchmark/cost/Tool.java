package io.openmessaging.benchmark.cost;

import io.openmessaging.benchmark.peers.BareClients;
import io.openmessaging.benchmark.run.messaging.EngineClient;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A program whose cost is measured. */
enum Tool {
    WIRE,
    STANDARD,
    BARE,
    FRANZ_GO,
    LIBRDKAFKA;

    static final List<Tool> PEERS = List.of(BARE, FRANZ_GO, LIBRDKAFKA);

    /** The heap is touched ahead, as a long run's is. A compiler thread that ended would take its CPU time with it. */
    private static final List<String> JVM_FLAGS = List.of(
            "-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch", "-XX:+UseG1GC", "-XX:-UseDynamicNumberOfCompilerThreads");

    boolean isJava() {
        return this != FRANZ_GO && this != LIBRDKAFKA;
    }

    List<String> command(Path home) {
        if (!isJava()) {
            return List.of(home.resolve("benchmarks/target").resolve(toString()).toString());
        }
        List<String> command = new ArrayList<>(List.of(jdkProgram("java"), "@" + home.resolve("bin/jvm.options")));
        command.addAll(JVM_FLAGS);
        command.addAll(List.of(
                "-cp",
                System.getProperty("java.class.path"),
                (this == BARE ? BareClients.class : EngineClient.class).getName(),
                toString()));
        return command;
    }

    static String jdkProgram(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
