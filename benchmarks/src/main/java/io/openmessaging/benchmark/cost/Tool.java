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
    LIBRDKAFKA,
    /** With Go's own pace of collection, whose small heap may stay in a cache. */
    FRANZ_GO_SMALL_HEAP,
    /** With payloads passed to the socket by reference, which saves a copy and lengthens the list of pieces. */
    LIBRDKAFKA_NO_COPY;

    static final List<Tool> PEERS = List.of(BARE, FRANZ_GO, LIBRDKAFKA, FRANZ_GO_SMALL_HEAP, LIBRDKAFKA_NO_COPY);

    /** The heap is touched ahead, as a long run's is. A compiler thread that ended would take its CPU time with it. */
    private static final List<String> JVM_FLAGS = List.of(
            "-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch", "-XX:+UseG1GC", "-XX:-UseDynamicNumberOfCompilerThreads");

    boolean isJava() {
        return this == WIRE || this == STANDARD || this == BARE;
    }

    /** A peer's second tuning plays where it could be the cheaper one. TLS and codecs would work on each piece singly. */
    boolean plays(CostCase load) {
        return switch (this) {
            case FRANZ_GO_SMALL_HEAP -> load.direction() == CostCase.Direction.CONSUME;
            case LIBRDKAFKA_NO_COPY ->
                load.direction() == CostCase.Direction.PRODUCE
                        && load.size() >= 1024
                        && !load.has(CostCase.Trait.TLS)
                        && !load.has(CostCase.Trait.LZ4);
            default -> true;
        };
    }

    List<String> command(Path home) {
        if (!isJava()) {
            Tool program = this == FRANZ_GO || this == FRANZ_GO_SMALL_HEAP ? FRANZ_GO : LIBRDKAFKA;
            return List.of(
                    home.resolve("benchmarks/target")
                            .resolve(program.toString())
                            .toString(),
                    toString());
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
