package io.openmessaging.benchmark.load.payload;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.config.value.KeyDistributor;
import io.openmessaging.benchmark.load.SendSettings;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PayloadSourcesTest {
    @ParameterizedTest
    @CsvSource({"10, 3, 3", "10, 1, 10", "1, 1, 1"})
    void noTwoSendersStampOneArray(int poolSize, int senders, int arrays) {
        Payloads payloads = payloads(List.of(), poolSize);
        Set<byte[]> all = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int sender = 0; sender < senders; sender++) {
            Payloads.Source source = payloads.new Source(sender, senders == 1);
            Set<byte[]> own = Collections.newSetFromMap(new IdentityHashMap<>());
            for (int sequence = 0; sequence < 200; sequence++) {
                byte[] payload = source.next(sender, sequence, 0, true);
                assertThat(Stamp.bodyIsWhole(ByteBuffer.wrap(payload))).isTrue();
                own.add(payload);
            }
            assertThat(own).noneMatch(all::contains);
            all.addAll(own);
        }
        assertThat(all.size()).isEqualTo(arrays);
    }

    @Test
    void eachOfManySendersDrawsFromTheWholePool() {
        Payloads.Source source = payloads(List.of(), 64).new Source(1, false);

        assertThat(IntStream.range(0, 2000)
                        .map(sequence -> Stamp.bodyChecksum(ByteBuffer.wrap(source.next(0, sequence, 0, true))))
                        .distinct()
                        .count())
                .isEqualTo(64);
    }

    @Test
    void aGivenPayloadIsNeverWrittenInto() {
        byte[] given = new byte[100];
        payloads(List.of(given), 1).new Source(1, true).next(1, 2, 3000, true);
        assertThat(given).containsOnly(0);
    }

    private static Payloads payloads(List<byte[]> given, int poolSize) {
        return new Payloads(new SendSettings(given, 100, 0.5, poolSize, 1, 7L, KeyDistributor.NO_KEY, 0, 1));
    }
}
