package io.openmessaging.benchmark.testkit;

import java.nio.ByteBuffer;
import java.util.SplittableRandom;

/**
 * One numbered message, as a consumer delivered it.
 *
 * @param partition negative when the driver does not say
 */
record Delivery(int number, boolean whole, long timestamp, int partition, long offset) {
    private static final int[] SIZES = {Integer.BYTES, 100, 100, 1024, 5000};

    /** The number, then bytes that follow from it. */
    static byte[] payload(int number) {
        byte[] payload = new byte[SIZES[Math.floorMod(number, SIZES.length)]];
        new SplittableRandom(number).nextBytes(payload);
        ByteBuffer.wrap(payload).putInt(number);
        return payload;
    }

    static Delivery of(ByteBuffer payload, long timestamp, int partition, long offset) {
        int number = payload.remaining() < Integer.BYTES ? -1 : payload.slice().getInt();
        return new Delivery(number, payload.equals(ByteBuffer.wrap(payload(number))), timestamp, partition, offset);
    }
}
