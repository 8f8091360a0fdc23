package io.openmessaging.benchmark.config.secret;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.spi.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "commonConfig: 'sasl.jaas.config=Module required username=\"u\" password=\"hunter2-x\";'",
                "commonConfig: \"a=1\\nssl.key.password : hunter2-x\"",
                "store: {secretKey: hunter2-x}",
                "url: amqp://guest:hunter2-x@localhost/",
                "urls: ['https://localhost/?a=1&token=hunter2-x']",
                "users: [{name: a, password: hunter2-x}]",
                "credentials: {a: hunter2-x}",
                "hub: Endpoint=sb://localhost/;SharedAccessKey=hunter2-x"
            })
    void aSecretIsMaskedInTheFileAndInMessages(String yaml) {
        Secrets secrets = new Secrets(Settings.parse(yaml));

        assertThat(secrets.masked().toYaml()).contains("***").doesNotContain("hunter2");
        assertThat(secrets.scrub("refused 'hunter2-x'.")).isEqualTo("refused '***'.");
    }

    @Test
    void aSecretInACommentIsLeftBehind() {
        Settings file = Settings.EMPTY.with("commonConfig", "a=1\n#ssl.key.password=hunter2\n");

        assertThat(new Secrets(file.with("harmlessKeys", "commonConfig"))
                        .masked()
                        .text("commonConfig"))
                .contains("a=1\n");
    }

    @Test
    void harmlessAndShortValuesGarbleNothing() {
        Secrets secrets = new Secrets(Settings.EMPTY
                .with(
                        "commonConfig",
                        "sasl.oauthbearer.token.endpoint.url=https://localhost/t\nssl.key.password=test\nx.secret=1\n")
                .with("harmlessKeys", "commonConfig"));
        String message = "https://localhost/t refused 1 of test-topic-1 (latest)";

        assertThat(secrets.scrub(message)).isEqualTo(message);
        assertThat(secrets.scrub("wrong password test.")).isEqualTo("wrong password ***.");
        assertThat(secrets.masked().properties("commonConfig").values())
                .map(Fingerprints::withoutCredentials)
                .containsExactly("https://localhost/t", "***", "***");
    }

    @Test
    void ordinaryValuesThatAreHiddenGarbleNoWordsOrFigures() {
        Secrets secrets = new Secrets(Settings.parse("{size: 1000, mode: rate, namespace: benchmark, on: true}"));
        String message = "rate 1000 in /home/benchmark/results is true";

        assertThat(secrets.masked().toYaml()).doesNotContain("1000\n", "rate", "benchmark");
        assertThat(secrets.scrub(message)).isEqualTo(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"bootstrap.servers", "useTLS", "s3.bucket", "a", "max_in_flight", "sizeGB", "p99Ms"})
    void aNameIsShown(String name) {
        assertThat(Secrets.maskName(name)).isEqualTo(name);
    }

    @Test
    void theKeyIsMadeOnceForItsOwnerAlone(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("state/key");

        assertThat(Fingerprints.keyIn(file))
                .isEqualTo(Fingerprints.keyIn(file))
                .isNotEqualTo(Fingerprints.keyIn(folder.resolve("other")))
                .isNotEqualTo(Fingerprints.keyIn(file.resolve("cannot be made")));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }
}
