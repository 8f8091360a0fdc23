package io.openmessaging.benchmark.driver.kafka;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.testcontainers.utility.TestcontainersConfiguration;

/** Skips tests unless this host has a Docker socket. It looks at settings and files only, and connects to nothing. */
final class NeedsLocalDocker implements ExecutionCondition {
    private static final String UNIX = "unix://";

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        TestcontainersConfiguration settings = TestcontainersConfiguration.getInstance();
        String host = settings.getUserProperty("tc.host", settings.getEnvVarOrProperty("docker.host", ""));
        List<Path> usual = List.of(
                Path.of("/var/run/docker.sock"),
                Path.of(System.getenv().getOrDefault("XDG_RUNTIME_DIR", "/run"), "docker.sock"),
                Path.of(System.getProperty("user.home"), ".docker", "run", "docker.sock"));
        return whyNot(host, usual)
                .map(ConditionEvaluationResult::disabled)
                .orElse(ConditionEvaluationResult.enabled("Docker is on this host"));
    }

    static Optional<String> whyNot(String host, List<Path> usual) {
        if (!host.isEmpty() && !host.startsWith(UNIX)) {
            return Optional.of("The configured Docker host is not a socket on this machine");
        }
        List<Path> sockets = host.isEmpty() ? usual : List.of(Path.of(host.substring(UNIX.length())));
        return sockets.stream().anyMatch(Files::isWritable)
                ? Optional.empty()
                : Optional.of("No Docker: there is no usable socket at " + sockets);
    }
}
