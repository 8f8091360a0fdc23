package io.openmessaging.benchmark.driver.kafka.jmx;

import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.part.KafkaPart;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Evidence;
import io.openmessaging.benchmark.spi.Judges;
import io.openmessaging.benchmark.spi.Settings;
import java.util.List;
import java.util.Map;

/** Flushing as {@code topicConfig} asks for it. Always on, since flushing that nobody asked for is worth a warning. */
public final class FlushPart implements KafkaPart, Judges {
    @Override
    public boolean isChosenBy(Settings file) {
        return true;
    }

    /** The brokers count all topics' flushes together. */
    @Override
    public boolean covers(Evidence evidence, Settings file, Settings form) {
        return !evidence.kind().equals(FlushCheck.NAME) || policyOf(file).equals(policyOf(form));
    }

    private static FlushPolicy policyOf(Settings file) {
        return FlushPolicy.of(new KafkaDriverFile(file).topicConfig());
    }

    @Override
    public List<Check> judge(Evidence evidence, Map<String, Double> summary) {
        return evidence.as(FlushCheck.NAME, FlushCheck.class).flatMap(FlushCheck::judge).stream()
                .toList();
    }
}
