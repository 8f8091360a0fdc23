package io.openmessaging.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

public class ManualTest {
    private static final Path HOME = Path.of(System.getProperty("brokerlab.home"));

    public static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.walk(HOME.resolve("docs"))) {
            return Stream.concat(
                            Stream.of("README.md", "CONTRIBUTING.md").map(HOME::resolve),
                            docs.filter(file -> file.toString().endsWith(".md")).sorted())
                    .toList();
        }
    }

    @Test
    void itStaysShort() throws IOException {
        int words = 0;
        for (Path page : pages()) {
            words += Files.readString(page).strip().split("\\s+").length;
        }

        assertThat(words).isLessThanOrEqualTo(28_700);
    }

    @Test
    void everyLinkLeadsToAFileAndAHeadingInTheArchive() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Path page : Stream.concat(pages().stream(), Stream.of(HOME.resolve("CHANGELOG.md")))
                .toList()) {
            for (String link : found("]\\(([^):]+)\\)", page).toList()) {
                if (!leadsSomewhere(page, link)) {
                    broken.add(HOME.relativize(page) + ": " + link);
                }
            }
        }

        assertThat(broken).isEmpty();
    }

    @Test
    void aLinkToAMissingHeadingOrOutOfTheArchiveIsBroken() throws IOException {
        Path readme = HOME.resolve("README.md");

        assertThat(leadsSomewhere(readme, "docs/tutorial.md#a-first-answer")).isTrue();
        assertThat(leadsSomewhere(readme, "docs/tutorial.md#a-last-answer")).isFalse();
        assertThat(leadsSomewhere(readme, "pom.xml")).isFalse();
    }

    private static boolean leadsSomewhere(Path page, String link) throws IOException {
        String[] parts = link.split("#");
        Path file = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]).normalize();
        List<PathMatcher> archived = found(
                        "<include>(.+)</include>", HOME.resolve("distribution/src/main/assembly/archive.xml"))
                .map(glob -> FileSystems.getDefault().getPathMatcher("glob:" + glob))
                .toList();
        return Files.exists(file)
                && archived.stream().anyMatch(glob -> glob.matches(HOME.relativize(file)))
                && (parts.length == 1
                        || found("(?m)^#+ (.*)", file)
                                .map(heading -> heading.toLowerCase(Locale.ROOT)
                                        .replaceAll("[^\\w -]", "")
                                        .replace(' ', '-'))
                                .anyMatch(parts[1]::equals));
    }

    private static Stream<String> found(String pattern, Path file) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(file))
                .results()
                .map(match -> match.group(1));
    }
}
