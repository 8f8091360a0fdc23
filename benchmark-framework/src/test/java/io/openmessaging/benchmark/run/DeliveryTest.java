package io.openmessaging.benchmark.run;

import static io.openmessaging.benchmark.spi.Check.Verdict.FAIL;
import static io.openmessaging.benchmark.spi.Check.Verdict.PASS;
import static io.openmessaging.benchmark.spi.Check.Verdict.UNKNOWN;
import static io.openmessaging.benchmark.spi.Check.Verdict.WARN;
import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.spi.Check;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeliveryTest extends LabTest {
    @ParameterizedTest
    @CsvSource({"true, false, 1, FAIL", "false, true, 1, WARN", "true, true, 1, FAIL", "true, true, 5, FAIL"})
    void lostAndDuplicatedMessagesAreEachCountedExactly(
            boolean loses, boolean duplicates, int workers, Check.Verdict verdict) throws Exception {
        lab.workers = workers;
        lab.system.loses = number -> loses && number % 100 == 0;
        lab.system.duplicates = number -> duplicates && number % 100 == 1;
        RunResult result = lab.run(
                "testDuration: 4s",
                "topics: 2",
                "producersPerTopic: 3",
                "subscriptionsPerTopic: 2",
                "consumerPerSubscription: 3");

        Totals totals = result.totals();
        assertThat(totals.lost()).isEqualTo(loses ? 40 : 0);
        assertThat(totals.duplicated()).isEqualTo(duplicates ? 40 : 0);
        assertThat(totals.received()).isEqualTo(4000 - totals.lost() + totals.duplicated());
        assertCheck(result, "delivery", verdict);
        assertCheck(result, "rate", PASS);
    }

    @Test
    void abortedSendsAreNeitherLostNorFailedNorAShortfall() throws Exception {
        lab.system.aborts = number -> number % 5 == 0;
        RunResult result = lab.run("testDuration: 2s");

        assertThat(result.totals().aborted())
                .isEqualTo(result.totals().sent() / 5)
                .isPositive();
        assertCheck(result, "delivery", PASS, "aborted");
        assertCheck(result, "errors", PASS);
        assertCheck(result, "rate", PASS, "aborted sends included");
    }

    @Test
    void anAbortedMessageThatIsDeliveredFailsTheRun() throws Exception {
        lab.system.aborts = number -> number % 5 == 0;
        lab.system.leaks = number -> number == 10 || number == 15;

        assertCheck(lab.run("testDuration: 1s"), "delivery", FAIL, "2 aborted messages were delivered");
    }

    @Test
    void aFlippedBitIsFound() throws Exception {
        lab.system.damages = number -> number == 77;

        assertCheck(lab.run("testDuration: 1s"), "delivery", FAIL, "1 arrived damaged");
    }

    @ParameterizedTest
    @CsvSource({"true, 1", "false, 0"})
    void reorderingCountsOnlyWhereTheDriverNamesPartitions(boolean named, long expected) throws Exception {
        lab.system.namesPartitions = named;
        lab.system.latencyNanos = number -> number == 10 ? 50 * MILLI : MILLI;
        Totals totals = lab.run("testDuration: 1s").totals();

        assertThat(totals.outOfOrder()).isEqualTo(expected);
        assertThat(totals.orderChecked()).isEqualTo(named);
    }

    @Test
    void messagesThatSlowConsumersHaveNotReachedAreNotCalledLost() throws Exception {
        lab.system.readRate = 10;
        RunResult result = lab.run("testDuration: 2s");

        assertThat(result.totals().lost()).isZero();
        assertCheck(result, "delivery", UNKNOWN, "still unread", "settleTimeout");
    }

    @Test
    void payloadsTooSmallForAStampAreCounted() throws Exception {
        lab.system.loses = number -> number <= 3;
        RunResult result = lab.run("messageSize: 8", "testDuration: 1s");

        assertCheck(result, "delivery", FAIL, "3 acknowledged messages were lost", "by counts alone");
    }

    @Test
    void rejectedSendsGiveTheirCauseAndNoLatency() throws Exception {
        lab.system.rejectsProbes = true;
        lab.system.rejects = number -> true;
        RunResult result = lab.run("testDuration: 2s");

        assertThat(result.summary())
                .containsEntry("publish.rate", 0.0)
                .doesNotContainKeys("publish.p99Ms", "generator.cpuNsPerMessage");
        assertThat(result.totals().failed()).isEqualTo(1000);
        assertCheck(result, "errors", FAIL, "1,000 x IOException: message 1 is over quota");
    }

    @Test
    void aSendThatThrowsDoesNotEndItsSender() throws Exception {
        lab.system.throwsOn = number -> number == 5;
        RunResult result = lab.run("testDuration: 2s");

        assertThat(result.totals().acknowledged()).isEqualTo(999);
        assertCheck(result, "errors", FAIL, "the buffer is exhausted");
        assertCheck(result, "delivery", PASS);
    }

    @Test
    void failedSendsAreNotLostMessages() throws Exception {
        lab.system.rejects = number -> number % 2 == 0;
        RunResult result = lab.run("testDuration: 2s");

        assertCheck(result, "delivery", PASS, "all 500");
        assertCheck(result, "rate", WARN);
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "2, 5", "3, 1", "6, 4", "7, 3"})
    void anyFleetPlacesEachClientOnceAndHoldsTheRate(int workers, int topics) throws Exception {
        lab.workers = workers;
        List<Integer> clients = new ArrayList<>();
        lab.listener = new RunListener() {
            @Override
            public void runEnded(RunResult result) {
                clients.add(lab.system.openClients.get());
            }
        };
        RunResult result = lab.run("topics: " + topics, "testDuration: 1s");

        assertThat(clients).containsExactly(2 * topics);
        assertThat(result.totals().received()).isEqualTo(500);
        assertCheck(result, "delivery", PASS);
    }
}
