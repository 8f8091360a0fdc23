package io.openmessaging.benchmark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.openmessaging.benchmark.worker.http.Access;
import io.openmessaging.benchmark.worker.http.Token;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Decides where to listen, and listens nowhere. */
final class WorkerCommandTest {
    private static final String SECRET = "0123456789abcdef";

    private static Access access(String token, String... flags) {
        WorkerCommand command = new WorkerCommand();
        new FlagParser(command).parse(List.of(flags));
        return command.access(token == null ? Map.of() : Map.of(Token.VARIABLE, token), Path.of(""));
    }

    @Test
    void onlyATokenOrInsecureOpensAWorkerToOtherHosts() {
        assertThat(access(null).address().isLoopbackAddress()).isTrue();
        assertThat(access(" ").address().isLoopbackAddress()).isTrue();
        assertThat(access(SECRET).address().isAnyLocalAddress()).isTrue();
        assertThat(access(null, "--insecure").address().isAnyLocalAddress()).isTrue();
        assertThat(access(SECRET, "--bind", "127.0.0.1").address().isLoopbackAddress())
                .isTrue();
        assertThatThrownBy(() -> access(null, "--bind", "0.0.0.0")).hasMessageContaining(Token.VARIABLE);
    }

    @Test
    void flagsAreOmbsAndContradictionsAreRefused() {
        assertThat(access(null)).extracting(Access::port, Access::statsPort).containsExactly(8080, 8081);
        assertThat(access(null, "-p", "1", "-sp", "2"))
                .extracting(Access::port, Access::statsPort)
                .containsExactly(1, 2);
        assertThatThrownBy(() -> access(SECRET, "--insecure")).hasMessageContaining("keep one");
        assertThatThrownBy(() -> access(null, "--tls-key", "key.pem")).hasMessageContaining("go together");
        assertThatThrownBy(() -> access(SECRET + "\nb")).hasMessageContaining("ASCII");
        assertThatThrownBy(() -> access(SECRET.substring(1))).hasMessageContainingAll("16 to", "openssl rand");
    }

    @Test
    void theTokenThatRunsCodeNeverOpensTheStatsPortOrLeavesItOpen() {
        Access access = access(SECRET);
        assertThat(access.metricsToken().sameAs(access.token())).isFalse();
        assertThat(access(null, "--insecure").metricsToken()).isNull();
        assertThatThrownBy(() -> new WorkerCommand()
                        .access(Map.of(Token.VARIABLE, SECRET, Token.METRICS_VARIABLE, SECRET), Path.of("")))
                .hasMessageContaining("a scraper could run code");
    }
}
