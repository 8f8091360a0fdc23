package io.openmessaging.benchmark.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.io.StringReader;
import java.util.Map;
import java.util.Properties;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class PropertiesTextTest {
    @Provide
    Arbitrary<Map<String, String>> awkwardProperties() {
        Arbitrary<String> text =
                Arbitraries.strings().withChars("au0=:#!\\\"$ \t\n\r\fé–").ofMaxLength(8);
        return Arbitraries.maps(text, text.map(String::strip)).ofMaxSize(5);
    }

    @Property(seed = "1")
    void formattedTextReadsBackInOrder(@ForAll("awkwardProperties") Map<String, String> properties) {
        assertThat(PropertiesText.parse(PropertiesText.format(properties))).containsExactlyEntriesOf(properties);
    }

    @Property(seed = "2")
    void theJdkReadsFormattedTextTheSameWay(@ForAll("awkwardProperties") Map<String, String> properties)
            throws IOException {
        Properties read = new Properties();
        read.load(new StringReader(PropertiesText.format(properties)));

        assertThat(read).isEqualTo(properties);
    }

    @Test
    void commentsSpacesAndWindowsLineEndsChangeNothing() {
        assertThat(PropertiesText.parse("# note\r\n  linger.ms = 1 \r\n\r\nacks: all\r\n"))
                .containsExactly(entry("linger.ms", "1"), entry("acks", "all"));
    }
}
