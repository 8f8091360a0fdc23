package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** Where the fields of a record batch's header are, in format version 2. */
final class RecordFormat {
    static final int LENGTH = 8;
    /** The length counts from here. */
    static final int LEADER_EPOCH = 12;

    static final int MAGIC = 16;
    static final int CRC = 17;
    /** The checksum covers everything from here on. */
    static final int ATTRIBUTES = 21;

    static final int LAST_OFFSET_DELTA = 23;
    static final int BASE_TIMESTAMP = 27;
    static final int MAX_TIMESTAMP = 35;
    static final int PRODUCER_ID = 43;
    static final int PRODUCER_EPOCH = 51;
    static final int BASE_SEQUENCE = 53;
    static final int COUNT = 57;
    static final int RECORDS = 61;

    static final byte VERSION = 2;
    static final int CODEC_BITS = 0x07;
    static final int APPEND_TIME_BIT = 0x08;
    static final int CONTROL_BIT = 0x20;

    private RecordFormat() {}

    static int checksum(ByteBuffer bytes, int from, int to) {
        CRC32C crc = new CRC32C();
        crc.update(bytes.slice(from, to - from));
        return (int) crc.getValue();
    }
}
