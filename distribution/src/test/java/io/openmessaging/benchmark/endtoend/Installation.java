package io.openmessaging.benchmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The archive, unpacked once into a folder with a space in its name. A quick build has none, and uses the checkout. */
public final class Installation {
    private static Path home;

    private Installation() {}

    public static synchronized Path home() {
        if (home == null) {
            Path checkout = Path.of(System.getProperty("brokerlab.home"));
            home = System.getProperty("quick") == null ? unpack(checkout.resolve("distribution/target")) : checkout;
        }
        return home;
    }

    private static Path unpack(Path target) {
        try (Stream<Path> built = Files.list(target)) {
            Path archive = built.filter(file -> file.toString().endsWith(".tar.gz"))
                    .findFirst()
                    .orElseThrow();
            Path folder =
                    Files.createDirectories(target.resolve("unpacked archive " + System.getProperty("fork", "1")));
            Process tar = new ProcessBuilder(
                            "sh", "-c", "rm -rf ./* && tar -xzf \"$0\" --strip-components=1", archive.toString())
                    .directory(folder.toFile())
                    .inheritIO()
                    .start();
            assertThat(tar.onExit().join().exitValue()).isZero();
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
