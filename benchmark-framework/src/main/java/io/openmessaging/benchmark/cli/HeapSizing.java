package io.openmessaging.benchmark.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What the launcher runs ahead of a command: a dry run of it. Prints the MiB of heap that its largest run needs, or
 * this JVM's own default if that is more. Prints nothing for a command that plans no runs.
 */
public final class HeapSizing {
    private HeapSizing() {}

    public static void main(String[] arguments) throws IOException {
        List<String> dryRun = new ArrayList<>(List.of(arguments));
        Subcommand command = CommandLine.named(dryRun);
        if (command instanceof DefaultCommand || command instanceof StudyCommand) {
            // A second --dry-run would switch the first off, and run the load.
            dryRun.removeIf(argument -> argument.startsWith("--dry-run"));
            // Ahead of the user's flags, so that none can take it for its value.
            dryRun.add(command instanceof StudyCommand ? 1 : 0, "--dry-run");
            ByteArrayOutputStream plan = new ByteArrayOutputStream();
            Shell shell = new Shell(
                    muted(plan),
                    muted(OutputStream.nullOutputStream()),
                    Path.of("").toAbsolutePath(),
                    false);
            if (new CommandLine(shell).run(dryRun.toArray(String[]::new)) == ExitStatus.VALID.code()) {
                System.out.println(new ObjectMapper()
                        .readTree(plan.toByteArray()).findValues("heapMiB").stream()
                                .mapToLong(JsonNode::asLong)
                                .reduce(Runtime.getRuntime().maxMemory() >> 20, Math::max));
            }
        }
        System.exit(0);
    }

    private static PrintStream muted(OutputStream into) {
        return new PrintStream(into, true, StandardCharsets.UTF_8);
    }
}
