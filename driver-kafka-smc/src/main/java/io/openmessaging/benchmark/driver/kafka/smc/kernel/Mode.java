package io.openmessaging.benchmark.driver.kafka.smc.kernel;

/** What carries a socket's data. */
public enum Mode {
    SMC_R("SMC-R"),
    SMC_D("SMC-D"),
    /** An SMC socket that gave up at the handshake. */
    FALLBACK("TCP fallback"),
    /** A socket that never asked for SMC. */
    TCP("TCP"),
    /** An SMC socket that is listening, connecting or closing. The kernel reports these as SMC-R, which they are not. */
    NOT_CONNECTED("no connection"),
    /** The kernel said something that this code does not know. */
    UNKNOWN("an unknown mode");

    private final String words;

    Mode(String words) {
        this.words = words;
    }

    public boolean isSmc() {
        return this == SMC_R || this == SMC_D;
    }

    public boolean isTcp() {
        return this == TCP || this == FALLBACK;
    }

    @Override
    public String toString() {
        return words;
    }
}
