package io.openmessaging.benchmark.fidelity;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.apache.kafka.common.record.internal.MemoryRecords;

/** Prints how many different payloads a log segment holds. It reads the file with Kafka's classes, and none of ours. */
public final class StoredMessages {
    private StoredMessages() {}

    public static void main(String[] arguments) throws IOException {
        Set<ByteBuffer> payloads = new HashSet<>();
        MemoryRecords.readableRecords(ByteBuffer.wrap(Files.readAllBytes(Path.of(arguments[0]))))
                .records()
                .forEach(message -> payloads.add(message.value()));
        System.out.println(payloads.size());
    }
}
