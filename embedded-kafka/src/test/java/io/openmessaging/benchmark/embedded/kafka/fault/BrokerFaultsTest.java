package io.openmessaging.benchmark.embedded.kafka.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.openmessaging.benchmark.embedded.kafka.fault.BrokerSocket.Placement;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultContext;
import io.openmessaging.benchmark.spi.fault.FaultReport;
import io.openmessaging.benchmark.spi.fault.Proof;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import io.openmessaging.benchmark.spi.fault.SystemEvent.Kind;
import io.openmessaging.benchmark.spi.fault.SystemState;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BrokerFaultsTest implements FaultContext {
    private final DeafBroker first = new DeafBroker(1);
    private final DeafBroker second = new DeafBroker(2);
    private final DeafBroker third = new DeafBroker(3);

    BrokerFaultsTest() throws IOException {}

    @AfterEach
    void close() throws IOException {
        first.close();
        second.close();
        third.close();
    }

    private static Fault fault(String entry) {
        return Fault.of(Settings.parse("{" + entry + "}"));
    }

    private FaultAction begun(String entry) throws InterruptedException {
        FaultAction action = BrokerFaults.action(fault(entry), List.of(first, second), () -> third, this);
        action.begin();
        return action;
    }

    private static List<SystemEvent> away(int... brokers) {
        return IntStream.of(brokers)
                .boxed()
                .flatMap(id -> Stream.of(Kind.SERVER_LEFT, Kind.SERVER_JOINED)
                        .map(kind -> SystemEvent.ofServer(kind, "broker " + id)))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"type: broker-kill, broker: 2", "type: broker-restart, broker: 2", "type: rolling-restart"})
    void onlyTheLeavingOfThatBrokerProvesAFault(String entry) throws InterruptedException {
        FaultAction action = begun(entry);

        assertThat(action.report(away(1)).proof()).isEqualTo(Proof.noEffect("broker 2 never left the cluster"));
        assertThat(action.report(away(1, 2)).proof().verdict()).isEqualTo(Proof.Verdict.HAPPENED);
    }

    @Test
    void aBrokerThatAnswersWasNotPaused() throws InterruptedException {
        FaultAction action = begun("type: broker-pause, broker: 2, for: 1s");
        await().until(() -> second.answers.get() == 1);
        action.end();

        assertThat(action.report(away(2)).proof().verdict()).isEqualTo(Proof.Verdict.NO_EFFECT);
    }

    @Test
    void aBrokerThatSpeaksAsBeforeWasNotUpgraded() throws InterruptedException {
        FaultReport report = begun("type: rolling-restart, version: 4.4.0").report(away(1, 2));

        assertThat(report.proof()).isEqualTo(Proof.noEffect("brokers 2 and 1 came back with the old release"));
    }

    @Test
    void aNewBrokerMustBeSeenToJoin() throws InterruptedException {
        FaultAction action = begun("type: broker-add");

        assertThat(action.report(away(1)).proof()).isEqualTo(Proof.noEffect("broker 3 never joined the cluster"));
        assertThat(action.report(away(3)).proof()).isEqualTo(Proof.happened("broker 3 joined; reassign onto 3"));
    }

    @Test
    void theLeaderLeadsMostAndItsFollowersHoldItsReplicas() {
        List<EmbeddedBroker> all = List.of(first, second, third);
        List<Placement> partitions = List.of(
                new Placement("t", 1, List.of(1, 2), List.of()),
                new Placement("t", 1, List.of(1, 2), List.of()),
                new Placement("t", 3, List.of(3, 1), List.of()));

        assertThat(BrokerChoice.among(all, partitions, false, false).facts())
                .isEqualTo(Map.of("broker 1", "led 2 of 3 partitions, and was the active controller"));
        assertThat(BrokerChoice.among(all, partitions, true, false).brokers()).containsExactly(second);
        assertThat(BrokerChoice.among(all, partitions, false, true).brokers())
                .as("sparing the only controller")
                .containsExactly(third);
    }

    @Test
    void whatCannotBeDoneIsRefusedBeforehand() {
        Fault fourth = fault("type: broker-kill, broker: 4");
        assertThat(BrokerFaults.problem(fourth, List.of(), 3, 1, "4.4.0"))
                .get()
                .asString()
                .contains("no broker 4");
        assertThat(BrokerFaults.problem(fourth, List.of(fault("type: broker-add")), 3, 1, "4.4.0"))
                .isEmpty();
        assertThat(BrokerFaults.problem(fault("type: broker-pause"), List.of(), 1, 1, "4.4.0"))
                .get()
                .asString()
                .contains("no broker for the rest");
        assertThat(BrokerFaults.problem(fault("type: rolling-restart"), List.of(fourth), 4, 1, "4.4.0"))
                .get()
                .asString()
                .contains("never gives one back");
        assertThat(BrokerFaults.problem(fault("type: rolling-restart, version: 3.9.1"), List.of(), 3, 1, "4.4.0"))
                .get()
                .asString()
                .contains("start with the older");
        assertThat(BrokerFaults.problem(fault("type: reassign"), List.of(), 3, 3, "4.4.0"))
                .get()
                .asString()
                .contains("embedded.brokers=4");
        assertThat(BrokerChoice.problem(Settings.parse("broker: first")))
                .get()
                .asString()
                .contains("write an id");
    }

    @Override
    public List<String> topics() {
        return List.of("t");
    }

    @Override
    public List<String> createdTopics() {
        return topics();
    }

    @Override
    public SystemState state() {
        return SystemState.SILENT;
    }

    @Override
    public FaultAction partOf(Fault fault) {
        return new FaultAction() {
            @Override
            public void begin() {}

            @Override
            public FaultReport report(List<SystemEvent> seen) {
                return FaultReport.of(Proof.happened(
                        fault.type() + " onto " + fault.entry().text("onto").orElseThrow()));
            }
        };
    }
}
