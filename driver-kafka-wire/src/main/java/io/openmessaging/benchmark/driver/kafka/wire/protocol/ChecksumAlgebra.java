package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import java.util.Arrays;

/** Joins CRC-32C checksums without their bytes: crc(a + b) = crc(a) x^bits(b) + crc(b). The highest bit stands for x^0. */
final class ChecksumAlgebra {
    private static final int CASTAGNOLI = 0x82F63B78;
    private static final int ONE = Integer.MIN_VALUE;

    /** By each byte of a length, and its value: x to the power of that many bytes' bits. */
    private static final int[][] POWERS = powers();

    private ChecksumAlgebra() {}

    private static int[][] powers() {
        int[][] powers = new int[Integer.BYTES][1 << Byte.SIZE];
        int step = ONE >>> Byte.SIZE;
        for (int[] row : powers) {
            int power = ONE;
            for (int value = 0; value < row.length; value++) {
                row[value] = power;
                power = multiply(power, step);
            }
            step = power;
        }
        return powers;
    }

    static int join(int first, int second, int secondBytes) {
        return shift(first, secondBytes) ^ second;
    }

    static int shift(int checksum, int bytes) {
        int shifted = checksum;
        for (int place = 0, rest = bytes; rest != 0; place++, rest >>>= Byte.SIZE) {
            shifted = multiply(shifted, POWERS[place][rest & 255]);
        }
        return shifted;
    }

    private static int multiply(int left, int right) {
        int product = 0;
        int term = right;
        for (int rest = left; rest != 0; rest <<= 1) {
            product ^= term & (rest >> 31);
            term = (term >>> 1) ^ (CASTAGNOLI & -(term & 1));
        }
        return product;
    }

    /** A shift by one length, from tables. */
    static final class Shift {
        private final int[] products = new int[Integer.BYTES << Byte.SIZE];

        Shift(int bytes) {
            int power = shift(ONE, bytes);
            Arrays.setAll(products, i -> multiply((i & 255) << ((i >> Byte.SIZE) * Byte.SIZE), power));
        }

        int apply(int sum) {
            return products[sum & 255]
                    ^ products[256 + (sum >>> 8 & 255)]
                    ^ products[512 + (sum >>> 16 & 255)]
                    ^ products[768 + (sum >>> 24)];
        }
    }
}
