package io.openmessaging.benchmark.embedded.kafka;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/** Which Kafka the brokers run: a release by its number, an unpacked one, or with neither the bundled one. */
record KafkaRelease(Optional<String> version, Optional<Path> home) {
    private static final String NUMBER = "(0|[1-9]\\d{0,3})";
    private static final String TOO_OLD = "embedded brokers need Kafka 3.5 or later";

    static KafkaRelease of(Settings request) {
        Optional<String> version = request.text("version").map(String::strip);
        Optional<Path> home = request.text("kafkaHome").map(ClusterRequest::path);
        if (version.isPresent() && home.isPresent()) {
            throw new BenchmarkException("embedded.version and embedded.kafkaHome each choose a Kafka; keep one");
        }
        version.ifPresent(number -> checkNumber("embedded.version", number));
        return new KafkaRelease(version, home);
    }

    /** The one that a fault upgrades to. */
    static KafkaRelease numbered(String version) {
        checkNumber("version", version);
        return new KafkaRelease(Optional.of(version), Optional.empty());
    }

    private static void checkNumber(String key, String version) {
        String refusal = key + " is '" + version + "': ";
        if (isTooOld(version)) {
            throw new BenchmarkException(refusal + TOO_OLD);
        }
        // The latest patch would be another Kafka next month, under the same name in the results.
        if (version.matches(NUMBER + "\\." + NUMBER)) {
            throw new BenchmarkException(refusal + "name the patch too, such as " + version + ".0");
        }
        if (!version.matches(NUMBER + "(\\." + NUMBER + "){2}")) {
            throw new BenchmarkException(
                    refusal + "write a release, such as 3.9.1; for any other build, use embedded.kafkaHome");
        }
    }

    private static boolean isTooOld(String version) {
        return version.matches("([0-2]\\.\\d+|3\\.[0-4])(\\..*)?");
    }

    /** Downloads them if they are neither bundled nor cached, and then says so to {@code progress}. */
    KafkaJars jars(Consumer<String> progress) {
        if (home.isPresent()) {
            return unpacked(home.get());
        }
        KafkaJars bundled = KafkaJars.bundled();
        return version.filter(wanted -> !wanted.equals(bundled.version()))
                .map(wanted -> ReleaseCache.ofUser().obtain(wanted, progress))
                .orElse(bundled);
    }

    private static KafkaJars unpacked(Path home) {
        String refusal = "embedded.kafkaHome: " + home;
        KafkaJars jars = KafkaJars.in(home.resolve(KafkaJars.FOLDER))
                .orElseThrow(() -> new BenchmarkException(refusal
                        + (Files.isDirectory(home) ? " needs exactly one libs/kafka_2.*.jar" : " is not a folder")
                        + "; name the top folder of an unpacked binary release"));
        if (isTooOld(jars.version())) {
            throw new BenchmarkException(refusal + " holds Kafka " + jars.version() + ", and " + TOO_OLD);
        }
        return jars;
    }
}
