package io.openmessaging.benchmark.cli;

import io.openmessaging.benchmark.run.fleet.HeapNeed;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;

/**
 * What the launcher runs ahead of a command. It plans the command's runs, and has no way to carry them out. Prints the
 * MiB of heap that the largest needs, or this JVM's own default if that is more. Prints nothing for a command that
 * plans no runs, or for bad input, which the command itself then explains.
 */
public final class HeapSizing {
    private HeapSizing() {}

    public static void main(String[] arguments) {
        // Nobody reads this JVM's log, and Logback is slow to start.
        System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
        try {
            needMiB(List.of(arguments), Path.of("").toAbsolutePath())
                    .ifPresent(need -> System.out.println(
                            Math.max(need, Runtime.getRuntime().maxMemory() >> 20)));
        } finally {
            // A driver's threads must not keep the JVM alive.
            System.exit(0);
        }
    }

    static OptionalLong needMiB(List<String> arguments, Path folder) {
        if (!(CommandLine.named(arguments) instanceof PlanningCommand command)) {
            return OptionalLong.empty();
        }
        FlagParser parser = new FlagParser(command, new CommandLine.GeneralFlags());
        parser.parse(CommandLine.afterName(command, arguments));
        PrintStream muted = new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8);
        return command.plan(new Shell(muted, muted, folder, false), parser).stream()
                .mapToLong(run -> HeapNeed.of(run.spec()).advisedMiB())
                .max();
    }
}
