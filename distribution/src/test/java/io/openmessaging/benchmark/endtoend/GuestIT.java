package io.openmessaging.benchmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.KafkaPreflight;
import io.openmessaging.benchmark.driver.kafka.TopicAdmin;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.Subscription;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AccessControlEntryFilter;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourcePatternFilter;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.utils.internals.SecurityUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** A user with SCRAM, ACLs on one prefix, and quotas, on a real broker. {@code -Dlarge=true} adds the slow cases. */
@Tag("long")
class GuestIT {
    private static final SecuredBroker BROKER = SecuredBroker.shared();
    private static final String ADDRESS = BROKER.address(SecuredBroker.Listener.SASL_PLAINTEXT);
    private static final String BRIEF = " workloads/quickstart.yaml --set producerRate=100 --warmup 0 --duration 1s";
    private static final List<String> USUAL = List.of(
            "TOPIC Create",
            "TOPIC Write",
            "TOPIC Read",
            "TOPIC Delete",
            "TOPIC DescribeConfigs",
            "GROUP Read",
            "GROUP Delete");

    private final Admin admin = BROKER.admin();

    @TempDir
    Path folder;

    /** Also the prefix. */
    private String user;

    private Settings file;

    private void logInAs(String name, List<String> acls) throws Exception {
        user = name;
        String properties = BROKER.addScramUser(name);
        Files.writeString(folder.resolve("client.properties"), properties);
        file = KafkaDriverFile.withBootstrapServers(
                Settings.EMPTY.with("commonConfig", properties).with("topicPrefix", name), ADDRESS);
        allowOnly(acls);
    }

    /** Each is a type of resource and an operation, and holds for the prefix. */
    private void allowOnly(List<String> acls) throws Exception {
        AclBindingFilter own = new AclBindingFilter(
                ResourcePatternFilter.ANY,
                new AccessControlEntryFilter("User:" + user, null, AclOperation.ANY, AclPermissionType.ANY));
        List<AclBinding> wanted = acls.stream()
                .map(acl -> acl.split(" ", 2))
                .map(acl -> new AclBinding(
                        new ResourcePattern(ResourceType.valueOf(acl[0]), user, PatternType.PREFIXED),
                        new AccessControlEntry(
                                "User:" + user, "*", SecurityUtils.operation(acl[1]), AclPermissionType.ALLOW)))
                .toList();
        admin.deleteAcls(List.of(own)).all().get();
        admin.createAcls(wanted).all().get();
        await().atMost(Launch.PATIENCE)
                .untilAsserted(() ->
                        assertThat(admin.describeAcls(own).values().get()).containsExactlyInAnyOrderElementsOf(wanted));
    }

    private static List<String> without(List<String> acls, String one) {
        return acls.stream().filter(acl -> !acl.equals(one)).toList();
    }

    private static List<String> usualAnd(String... more) {
        return Stream.concat(USUAL.stream(), Stream.of(more)).toList();
    }

    private void limit(String quota, double value) throws Exception {
        ClientQuotaEntity entity = new ClientQuotaEntity(Map.of(ClientQuotaEntity.USER, user));
        admin.alterClientQuotas(
                        List.of(new ClientQuotaAlteration(entity, List.of(new ClientQuotaAlteration.Op(quota, value)))))
                .all()
                .get();
    }

    private Launch launch(String command, String rest) throws IOException {
        return new Launch(
                folder,
                command + "--bootstrap-servers " + ADDRESS
                        + " --command-config client.properties --set driver.topicPrefix=" + user + rest);
    }

    private List<String> leftovers() throws Exception {
        return Stream.concat(
                        admin.listTopics().names().get().stream(),
                        admin.listGroups().all().get().stream().map(GroupListing::groupId))
                .filter(name -> name.startsWith(user))
                .toList();
    }

    private void assertNothingIsLeft() {
        await().atMost(Launch.PATIENCE)
                .untilAsserted(() -> assertThat(leftovers()).isEmpty());
    }

    private static List<String> warnings(Launch run) {
        return run.output().lines().filter(line -> line.startsWith("Warning:")).toList();
    }

    private static void assertDelivered(RunResult result) {
        assertThat(result.figure("endToEnd.count").orElseThrow()).isPositive();
        assertThat(result.checks())
                .filteredOn(check -> Set.of("delivery", "errors").contains(check.name()))
                .extracting(Check::verdict)
                .containsExactly(Check.Verdict.PASS, Check.Verdict.PASS);
    }

    @Test
    void aclsOnOnePrefixGiveAFullResultAndNothingIsLeft() throws Exception {
        logInAs("whole", usualAnd("TRANSACTIONAL_ID Write"));

        try (Launch run = launch("", BRIEF + " --set driver.requestsPerTransaction=10")) {
            assertDelivered(run.assertExits(0).results().get(0));
            assertThat(run.output()).doesNotContain("Warning:", "bin/benchmark clean");
        }
        assertNothingIsLeft();
    }

    @Test
    void eachAclThatIsTakenAwayIsNamedAloneAndTheTrialsChangeNothing() throws Exception {
        List<String> all = usualAnd("TRANSACTIONAL_ID Write", "TOPIC Alter", "GROUP AlterConfigs");
        logInAs("each", all);
        Settings needsAll = file.with("requestsPerTransaction", 10).with("groupType", "share");

        for (String missing : all) {
            allowOnly(without(all, missing));
            String[] acl = missing.split(" ", 2);
            List<Check> checks = KafkaPreflight.run(needsAll, new Demand(1, 10_000, 1, 1, 100, 0));

            assertThat(checks.stream().flatMap(check -> check.detail().lines()))
                    .filteredOn(line -> line.contains("kafka-acls.sh") && !line.endsWith("--cluster"))
                    .as(checks::toString)
                    .singleElement()
                    .asString()
                    .endsWith("--allow-principal User:each --operation " + acl[1] + " --"
                            + acl[0].toLowerCase(Locale.ROOT).replace('_', '-')
                            + " each- --resource-pattern-type prefixed");
            assertThat(checks.stream().anyMatch(check -> check.verdict() == Check.Verdict.FAIL))
                    .as(checks::toString)
                    .isEqualTo(!acl[1].matches("Delete|DescribeConfigs"));
        }
        assertThat(leftovers()).isEmpty();
    }

    @Test
    void doctorAndARunBothPrintTheCommand() throws Exception {
        logInAs("refused", without(USUAL, "GROUP Read"));

        for (String command : List.of("doctor ", "")) {
            try (Launch refused = launch(command, BRIEF)) {
                assertThat(refused.assertExits(2).output())
                        .contains(
                                "kafka-acls.sh --bootstrap-server " + ADDRESS
                                        + " --command-config admin.properties --add"
                                        + " --allow-principal User:refused --operation Read --group refused- --resource-pattern-type prefixed\n")
                        .doesNotContain(SecuredBroker.PASSWORD);
            }
        }
        assertThat(leftovers()).isEmpty();
    }

    @Test
    void withoutWhatIsOptionalARunCompletesAndNamesOnlyWhatStays() throws Exception {
        logInAs("optional", without(without(USUAL, "GROUP Delete"), "TOPIC DescribeConfigs"));

        try (Launch run = launch("", BRIEF)) {
            assertDelivered(run.assertExits(0).results().get(0));
            assertThat(run.output()).contains("refuses Delete on groups that start with \"optional-\", so");
            assertThat(warnings(run))
                    .hasSize(2)
                    .last()
                    .asString()
                    .contains("the group optional-sub-000-")
                    .doesNotContain("topic", "optional-0000000");
        }
        await().atMost(Launch.PATIENCE)
                .untilAsserted(
                        () -> assertThat(leftovers()).singleElement().asString().contains("-sub-"));
    }

    @Test
    void theTrialsLeaveAnExistingTopicAsItWas() throws Exception {
        logInAs("named", USUAL);
        admin.createTopics(List.of(new NewTopic("named-orders", 1, (short) 1)))
                .all()
                .get();
        Demand.Named orders = new Demand.Named(List.of("named-orders"), List.of("named-orders"));
        Demand demand = new Demand(0, 1, 1, 1, 100, false, 0, false, 0, 0, 1, orders, Settings.EMPTY);
        Settings otherTopics = file.with("topicPrefix", "elsewhere").with("groupPrefix", user);

        assertThat(KafkaPreflight.run(otherTopics, demand))
                .filteredOn(check -> check.name().equals("permissions"))
                .extracting(Check::verdict)
                .containsExactly(Check.Verdict.PASS);
        TopicPartition partition = new TopicPartition("named-orders", 0);
        assertThat(admin.listOffsets(Map.of(partition, OffsetSpec.latest()))
                        .partitionResult(partition)
                        .get()
                        .offset())
                .isZero();
    }

    /** For a server whose answer to the trial says nothing. */
    @Test
    void consumersThatAreRefusedEndTheWaitAtOnce() throws Exception {
        logInAs("untried", without(USUAL, "GROUP Read"));
        try (KafkaBenchmarkDriver driver = new KafkaBenchmarkDriver()) {
            driver.initialize(file);
            driver.createTopic("untried-topic", 1).get();
            BenchmarkConsumer consumer = driver.createConsumer("untried-topic", "untried-group", new Ignoring())
                    .get();

            assertThatThrownBy(() -> driver.awaitConsumers(
                            List.of(new Subscription("untried-topic", "untried-group", 1)), Launch.PATIENCE))
                    .hasMessageContaining("allow Read on that group");
            consumer.close();
        }
    }

    @Test
    void quotasAreWaitedOutAndNamed() throws Exception {
        logInAs("quotas", USUAL);
        limit("controller_mutation_rate", 4);
        limit("producer_byte_rate", 300_000);

        try (Launch run = launch(
                "",
                " workloads/quickstart.yaml --details --set topics=4 --set partitionsPerTopic=16 --set producerRate=1500 --warmup 0 --duration 4s")) {
            assertDelivered(run.assertExits(0).results().get(0));
            assertThat(run.output())
                    .contains("controller_mutation_rate", "a broker quota on producers", "measure for 110 s");
        }
        assertNothingIsLeft();
    }

    /** Creating and deleting each take longer than the run's own limit on a step. */
    @Test
    @EnabledIfSystemProperty(named = "large", matches = "true")
    void aRunCompletesAtOnePartitionASecond() throws Exception {
        logInAs("slow", USUAL);
        limit("controller_mutation_rate", 1);

        try (Launch run = launch("", BRIEF + " --set topics=6 --set partitionsPerTopic=10 --set stallTimeout=15s")) {
            assertDelivered(run.assertExits(0).results().get(0));
            assertThat(run.output())
                    .containsSubsequence("creating topics: the cluster's quota", "cleaning up: the cluster's quota");
        }
        assertNothingIsLeft();
    }

    @Test
    @EnabledIfSystemProperty(named = "large", matches = "true")
    void aTopicOfTenThousandPartitionsIsCreatedAndRemoved() throws Exception {
        logInAs("large", usualAnd("TOPIC Alter"));
        try (KafkaBenchmarkDriver driver = new KafkaBenchmarkDriver()) {
            List<String> topic = List.of("large-topic");
            driver.initialize(file);

            driver.createTopic(topic.get(0), 10_000).get();
            driver.awaitTopics(topic, Duration.ofMinutes(10));
            assertThat(TopicAdmin.partitionsOf(
                            admin.describeTopics(topic).allTopicNames().get().values()))
                    .hasSize(10_000);

            driver.delete(topic, List.of());
        }
        assertNothingIsLeft();
    }

    private static final class Ignoring implements ConsumerCallback {
        @Override
        public void messageReceived(byte[] payload, long publishTimestamp) {}

        @Override
        public void messageReceived(ByteBuffer payload, long publishTimestamp) {}
    }
}
