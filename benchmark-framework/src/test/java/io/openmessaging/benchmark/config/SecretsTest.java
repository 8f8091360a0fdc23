package io.openmessaging.benchmark.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.spi.Settings;
import org.junit.jupiter.api.Test;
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

        assertThat(new Secrets(file).masked().text("commonConfig")).contains("a=1\n");
    }

    @Test
    void harmlessAndShortValuesGarbleNothing() {
        Secrets secrets = new Secrets(Settings.EMPTY.with(
                "commonConfig",
                "sasl.oauthbearer.token.endpoint.url=https://localhost/t\nssl.key.password=test\nx.secret=1\n"));
        String message = "https://localhost/t refused 1 of test-topic-1 (latest)";

        assertThat(secrets.scrub(message)).isEqualTo(message);
        assertThat(secrets.scrub("wrong password test.")).isEqualTo("wrong password ***.");
        assertThat(secrets.masked().properties("commonConfig").values())
                .containsExactly("https://localhost/t", "***", "***");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "driver.commonConfig.ssl.key.password=hunter2",
                "driver.commonConfig=ssl.key.password=hunter2",
                "driver.url=a://b:hunter2@c"
            })
    void anOverrideIsShownMasked(String text) {
        assertThat(Assignment.parse("--set", text).toString()).contains("***").doesNotContain("hunter2");
    }
}
