package io.openmessaging.benchmark.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.bookkeeper.stats.NullStatsLogger;
import org.apache.bookkeeper.stats.StatsLogger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pins what a driver that was compiled against OMB links to. */
class BinaryCompatibilityTest {
    private static final String PACKAGE = "io.openmessaging.benchmark.driver.";

    @Test
    void theDriverHasOmbsMethodsAndNoOthers() throws Exception {
        assertThat(members("BenchmarkDriver"))
                .containsExactlyInAnyOrder(
                        "abstract void initialize(java.io.File, org.apache.bookkeeper.stats.StatsLogger)",
                        "abstract java.lang.String getTopicNamePrefix()",
                        "abstract Future createTopic(java.lang.String, int)",
                        "abstract Future createProducer(java.lang.String)",
                        "abstract Future createConsumer(java.lang.String, java.lang.String, ConsumerCallback)",
                        "Future createTopics(java.util.List)",
                        "Future createProducers(java.util.List)",
                        "Future createConsumers(java.util.List)");
        assertThat(BenchmarkDriver.class
                        .getMethod("initialize", File.class, StatsLogger.class)
                        .getExceptionTypes())
                .containsExactlyInAnyOrder(IOException.class, InterruptedException.class);
    }

    @Test
    void theOtherInterfacesHaveOmbsMethodsAndNoOthers() throws Exception {
        assertThat(members("BenchmarkProducer"))
                .containsExactly("abstract Future sendAsync(java.util.Optional, byte[])");
        assertThat(members("BenchmarkConsumer")).isEmpty();
        assertThat(members("ConsumerCallback"))
                .containsExactlyInAnyOrder(
                        "abstract void messageReceived(byte[], long)",
                        "abstract void messageReceived(java.nio.ByteBuffer, long)");
        assertThat(ConsumerCallback.class).isInterface();
    }

    @ParameterizedTest
    @ValueSource(classes = {BenchmarkDriver.class, BenchmarkProducer.class, BenchmarkConsumer.class})
    void driversAndTheirClientsAreCloseableInterfaces(Class<?> type) {
        assertThat(type).isInterface();
        assertThat(type.getInterfaces()).containsExactly(AutoCloseable.class);
    }

    @Test
    void theValueClassesHaveOmbsConstructorsAndGetters() throws Exception {
        assertThat(members("BenchmarkDriver$TopicInfo"))
                .contains("new(java.lang.String, int)", "java.lang.String getTopic()", "int getPartitions()");
        assertThat(members("BenchmarkDriver$ProducerInfo"))
                .contains("new(int, java.lang.String)", "int getId()", "java.lang.String getTopic()");
        assertThat(members("BenchmarkDriver$ConsumerInfo"))
                .contains(
                        "new(int, java.lang.String, java.lang.String, ConsumerCallback)",
                        "int getId()",
                        "java.lang.String getTopic()",
                        "java.lang.String getSubscriptionName()",
                        "ConsumerCallback getConsumerCallback()");
        assertThat(members("ResourceCreator$CreationResult"))
                .contains("new(java.lang.Object, boolean)", "java.lang.Object getCreated()", "boolean isSuccess()");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "BenchmarkDriver$TopicInfo",
                "BenchmarkDriver$ProducerInfo",
                "BenchmarkDriver$ConsumerInfo",
                "ResourceCreator$CreationResult"
            })
    void theValueClassesCanBeMapKeys(String name) throws Exception {
        assertThat(Class.forName(PACKAGE + name)).isStatic().isFinal();
        assertThat(members(name))
                .contains("boolean equals(java.lang.Object)", "int hashCode()", "java.lang.String toString()");
    }

    @Test
    void theResourceCreatorCanBeCalledAndExtended() throws Exception {
        assertThat(ResourceCreator.class).isNotFinal();
        assertThat(members("ResourceCreator"))
                .contains(
                        "new(java.lang.String, int, long, java.util.function.Function, java.util.function.Function)",
                        "Future create(java.util.List)");
    }

    @Test
    void theStatsLibraryIsOneWhoseCountersStillHaveAdd() throws Exception {
        assertThat(NullStatsLogger.INSTANCE
                        .getCounter("any")
                        .getClass()
                        .getMethod("add", long.class)
                        .getReturnType())
                .isEqualTo(void.class);
    }

    /** The public, non-static members as the JVM links them: erased, and with the return type. */
    private static List<String> members(String name) throws ClassNotFoundException {
        Class<?> type = Class.forName(PACKAGE + name);
        assertThat(type).isPublic();
        return Stream.<Executable>concat(Stream.of(type.getConstructors()), Stream.of(type.getDeclaredMethods()))
                .filter(member -> Modifier.isPublic(member.getModifiers()) && !Modifier.isStatic(member.getModifiers()))
                .map(BinaryCompatibilityTest::signature)
                .toList();
    }

    private static String signature(Executable member) {
        String head =
                member instanceof Method method ? method.getReturnType().getTypeName() + " " + method.getName() : "new";
        String parameters = Stream.of(member.getParameterTypes())
                .map(Class::getTypeName)
                .collect(Collectors.joining(", ", "(", ")"));
        return ((Modifier.isAbstract(member.getModifiers()) ? "abstract " : "") + head + parameters)
                .replace(PACKAGE, "")
                .replace(CompletableFuture.class.getName(), "Future");
    }
}
