package io.openmessaging.benchmark.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.spi.Check;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogReader;
import org.junit.jupiter.api.Test;

class EndingsTest extends LabTest {
    @Test
    void theResultIsWholeOnDiskBeforeAnyClientIsClosed() throws Exception {
        List<Status> atClose = new CopyOnWriteArrayList<>();
        lab.system.onConsumerClose = () -> atClose.add(saved().status());
        RunResult result = lab.run("testDuration: 2s");

        assertThat(atClose).containsExactly(Status.COMPLETED);
        assertThat(saved()).isEqualTo(result);
        assertThat(lab.system.topics).isEmpty();
        assertThat(lab.system.openClients).hasValue(0);
    }

    @Test
    void theHistogramLogHoldsEverySample() throws Exception {
        lab.run("testDuration: 3s");

        long samples = 0;
        try (HistogramLogReader log =
                new HistogramLogReader(lab.folder.resolve(RunFiles.HISTOGRAMS).toFile())) {
            for (Histogram next; (next = (Histogram) log.nextIntervalHistogram()) != null; ) {
                samples += next.getTag().equals("publish") ? next.getTotalCount() : 0;
            }
        }
        assertThat(samples).isEqualTo(1500);
    }

    @Test
    void anInterruptKeepsEverySampleSoFarAndCleansUp() throws Exception {
        lab.listener = new RunListener() {
            @Override
            public void interval(Interval interval, double progress) {
                if (progress >= 0.8) {
                    Thread.currentThread().interrupt();
                }
            }
        };
        RunResult result = lab.run();

        assertThat(saved().status()).isEqualTo(Status.INTERRUPTED);
        assertThat(result.summary().get("publish.count")).isCloseTo(4000, within(1.0));
        assertThat(lab.system.topics).isEmpty();
    }

    @Test
    void aSystemThatDiesEndsALongRunAsFailed() throws Exception {
        lab.system.stallFromSeconds = 2;
        lab.system.stallUntilSeconds = 1e6;
        RunResult result = lab.run("producerRate: 20", "testDuration: 1h");

        assertThat(result.status()).isEqualTo(Status.FAILED);
        assertThat(result.failure()).contains("no message was acknowledged for 1m");
        assertThat(result.summary().get("publish.count")).isEqualTo(40);
        assertCheck(result, "errors", Check.Verdict.FAIL, "never finished");
    }

    @Test
    void consumersThatNeverReceiveEndTheRunWithTheCause() throws Exception {
        lab.system.losesProbes = true;
        RunResult result = lab.run("stallTimeout: 1s");

        assertThat(result.status()).isEqualTo(Status.FAILED);
        assertThat(result.failure()).contains("1 of 1 subscriptions received nothing");
        assertThat(result.summary()).isEmpty();
        assertThat(lab.system.topics).isEmpty();
    }

    private RunResult saved() {
        try {
            return RunFiles.read(lab.folder.resolve(RunFiles.RESULT));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
