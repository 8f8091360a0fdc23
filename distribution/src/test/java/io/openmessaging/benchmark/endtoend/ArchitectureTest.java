package io.openmessaging.benchmark.endtoend;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Dependencies point one way, between modules and between the framework's packages. */
class ArchitectureTest {
    private static final String ROOT = "io.openmessaging.benchmark";
    private static final Path HOME = Path.of(System.getProperty("brokerlab.home"));
    /** Each uses only those after it. Packages on one line do not use each other. */
    private static final List<String> FRAMEWORK = List.of(
            "cli",
            "capture",
            "report",
            "analysis",
            "study",
            "run",
            "check",
            "worker",
            "load probe",
            "result",
            "config",
            "metrics loader");

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(ROOT);

    @Test
    void frameworkPackagesUseOnlyThoseAfterThem() {
        for (int layer = 0; layer < FRAMEWORK.size(); layer++) {
            for (String name : FRAMEWORK.get(layer).split(" ")) {
                String[] above = FRAMEWORK.subList(0, layer + 1).stream()
                        .flatMap(line -> Stream.of(line.split(" ")))
                        .filter(other -> !other.equals(name))
                        .map(ArchitectureTest::tree)
                        .toArray(String[]::new);
                forbid(new String[] {tree(name)}, above);
            }
        }
    }

    @Test
    void subpackagesOfLoadAndRunDependOneWay() {
        slices().matching(ROOT + ".(**)")
                .should()
                .beFreeOfCycles()
                .check(CLASSES.that(resideInAnyPackage(tree("load"), tree("run"))));
    }

    @Test
    void theFrameworkSeesNoDriverAndNoSystem() {
        forbid(framework(), ROOT + ".driver.*..", tree("embedded"), "org.apache.kafka..", "software.amazon..");
    }

    @Test
    void theFrameworkNamesNoSystemInItsCodeOrItsStrings() throws IOException {
        Pattern system = Pattern.compile("(?im)^.*(kafka|minio|\\bs3\\b|\\bsmc\\b).*$");
        for (Path source : sources()) {
            if (source.startsWith(HOME.resolve("benchmark-framework"))) {
                String code = Files.readString(source).replaceAll("(?m)^\\s*(/\\*|\\*|//).*", "");
                assertThat(system.matcher(code).results().map(MatchResult::group))
                        .as("%s", source)
                        .isEmpty();
            }
        }
    }

    @Test
    void noClassNameOccursTwice() throws IOException {
        assertThat(sources()).extracting(Path::getFileName).doesNotHaveDuplicates();
    }

    @Test
    void aPackageIsSmallEnoughToBeOneJob() throws IOException {
        assertThat(sources().stream().collect(Collectors.groupingBy(Path::getParent, Collectors.counting())))
                .allSatisfy(
                        (folder, files) -> assertThat(files).as("%s", folder).isLessThanOrEqualTo(maxFiles(folder)));
    }

    /** The names in {@code spi} are the drivers' interface, and cannot move. */
    private static int maxFiles(Path folder) {
        return folder.endsWith("spi") ? 45 : 23;
    }

    private static List<Path> sources() throws IOException {
        try (Stream<Path> files = Files.walk(HOME)) {
            return files.filter(
                            file -> HOME.relativize(file).toString().matches("[^/]+/src/main/java/.*/[A-Z]\\w*\\.java"))
                    .toList();
        }
    }

    @Test
    void driversServicesAndTheirInterfaceNeverSeeTheFramework() {
        forbid(new String[] {tree("driver"), tree("spi"), tree("embedded")}, framework());
    }

    @Test
    void theInterfaceAndEmbeddedKafkaSeeNoDriver() {
        forbid(new String[] {ROOT + ".driver", tree("spi"), ROOT + ".embedded.kafka.."}, ROOT + ".driver.*..");
    }

    @Test
    void theSmcSocketsStandAloneSinceBrokersLoadThem() {
        forbid(new String[] {tree("smc")}, tree("driver"), tree("spi"), tree("embedded"), "org.apache.kafka..");
        forbid(new String[] {tree("smc")}, framework());
    }

    /** The worker's entry point belongs above all packages, and stands in one only to keep OMB's class name. */
    @Test
    void theWireDriverKeepsKafkasInternalClassesInItsProtocolAndNetwork() {
        forbid(
                new String[] {ROOT + ".driver.kafka.wire", ROOT + ".driver.kafka.wire.batch"},
                "org.apache.kafka.clients",
                "org.apache.kafka..internal*..",
                "org.apache.kafka.common.(message|network|protocol|requests|utils)..");
    }

    private static void forbid(String[] users, String... used) {
        noClasses()
                .that()
                .resideInAnyPackage(users)
                .and()
                .doNotHaveSimpleName("BenchmarkWorker")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(used)
                .check(CLASSES);
    }

    private static String[] framework() {
        return FRAMEWORK.stream()
                .flatMap(line -> Stream.of(line.split(" ")))
                .map(ArchitectureTest::tree)
                .toArray(String[]::new);
    }

    private static String tree(String name) {
        return ROOT + "." + name + "..";
    }
}
